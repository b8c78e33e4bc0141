export class RunComparisons {
  constructor(readonly parts: object) {}
}
