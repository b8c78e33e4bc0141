export class Provenance {
  constructor(readonly parts: object) {}
}
