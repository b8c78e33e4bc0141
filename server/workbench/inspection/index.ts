export class Inspection {
  constructor(readonly parts: object) {}
}
