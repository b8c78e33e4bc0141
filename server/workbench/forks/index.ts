export class Forks {
  constructor(readonly parts: object) {}
}
