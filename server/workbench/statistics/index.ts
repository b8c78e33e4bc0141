export class Statistics {
  constructor(readonly parts: object) {}
}
