// Which edits are in force at each revision. An undo switches one off, and undoing that switches it on again.

export interface Step {
  number: number;
  undoes: number | null;
}

export class History {
  /** For each revision, the edit that it is about and whether it left that in force. */
  private readonly effects = new Map<number, { edit: number; isOn: boolean }>();
  private readonly isOn = new Map<number, boolean>();

  /** From revision 2 on, in order. */
  constructor(steps: Step[]) {
    for (const { number, undoes } of steps) {
      const undone = undoes === null ? undefined : this.effects.get(undoes);
      const effect = undone ? { edit: undone.edit, isOn: !undone.isOn } : { edit: number, isOn: true };
      this.effects.set(number, effect);
      this.isOn.set(effect.edit, effect.isOn);
    }
  }

  isUndone(number: number): boolean {
    const effect = this.effects.get(number);
    return effect !== undefined && this.isOn.get(effect.edit) !== effect.isOn;
  }

  /** How to undo a revision with least work: take the files of revision `from`, and apply `replay` to them. */
  undoing(number: number): { edit: number; redoes: boolean; from: number; replay: number[] } | undefined {
    const effect = this.effects.get(number);
    if (!effect) return undefined;
    const wanted = inForce(new Map(this.isOn).set(effect.edit, !effect.isOn));
    let best = { from: 1, length: 0 };
    const isOn = new Map<number, boolean>();
    for (const [from, { edit, isOn: on }] of this.effects) {
      const held = inForce(isOn.set(edit, on));
      if (held.length >= best.length && held.every((each, index) => each === wanted[index]))
        best = { from, length: held.length };
    }
    return { edit: effect.edit, redoes: !effect.isOn, from: best.from, replay: wanted.slice(best.length) };
  }
}

function inForce(isOn: Map<number, boolean>): number[] {
  return [...isOn].flatMap(([edit, on]) => (on ? edit : []));
}
