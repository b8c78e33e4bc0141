/**
 * Which revision an edit was made on. The page catches up by itself, but someone who is typing over a text has not
 * seen what replaced it meanwhile, so their base stays where it was when they began.
 */
export class EditBase {
  private typingSince: number | null = null;
  private toldOf = 0;
  private readonly own = new Set<number>();

  typing(shown: number): void {
    this.typingSince ??= shown;
  }

  seen(shown: number): number {
    return Math.max(this.typingSince ?? shown, this.toldOf);
  }

  /** An edit that waited for the one before it does not clash with that. */
  withOwnEdits(seen: number): number {
    return this.own.has(seen + 1) ? this.withOwnEdits(seen + 1) : seen;
  }

  saved(revision: number | null): void {
    if (revision) this.own.add(revision);
    this.typingSince = null;
  }

  told(revision: number): void {
    this.toldOf = revision;
  }
}
