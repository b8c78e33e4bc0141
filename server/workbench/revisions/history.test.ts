import fc from "fast-check";
import { expect, it } from "vitest";
import { History } from "./history";

it("plans each undo so that exactly the edits in force are applied, in their order", () => {
  fc.assert(
    fc.property(fc.array(fc.option(fc.nat(), { freq: 2 }), { maxLength: 30 }), (choices) => {
      const steps = [];
      const applied = new Map([[1, []]]);
      const editOf = new Map();
      const inForce = new Set<number>();
      for (const choice of choices) {
        const number = steps.length + 2;
        const history = new History(steps);
        const undoable = steps.filter((step) => !history.isUndone(step.number));
        const undoes = choice === null ? null : (undoable[choice % undoable.length]?.number ?? null);
        const plan = undoes ? history.undoing(undoes) : { from: number - 1, replay: [number] };
        editOf.set(number, undoes ? editOf.get(undoes) : number);
        if (!inForce.delete(editOf.get(number))) inForce.add(editOf.get(number));
        applied.set(number, [...applied.get(plan.from), ...plan.replay]);
        expect(applied.get(number)).toEqual([...inForce].sort((a, b) => a - b));
        if (undoes === number - 1) expect(plan.replay).toEqual([]);
        steps.push({ number, undoes });
      }
    }),
  );
});
