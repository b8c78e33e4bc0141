import fc from "fast-check";
import { expect, it } from "vitest";
import { FairLine } from "./fair-line";

const settled = () => new Promise(setImmediate);
const never = new AbortController().signal;

it("gives the next place to the project that has the fewest, however long another has waited", async () => {
  const line = new FairLine(() => 2);
  const [order, leaves] = [[], []];
  for (const name of ["a1", "a2", "a3", "a4", "b1", "b2", "c1"]) {
    void line
      .enter({ projectId: name[0], waiting: 0 }, never)
      .then((leave) => order.push(name) && leaves.push(leave));
  }
  for (await settled(); leaves.length > 0; await settled()) leaves.shift()();
  expect(order).toEqual(["a1", "a2", "b1", "c1", "a3", "b2", "a4"]);
});

it("never lets too many through, and never leaves a place empty while someone waits", async () => {
  const step = fc.record({ act: fc.constantFrom("enter", "enter", "leave", "abort"), who: fc.nat(11) });
  await fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 1, max: 3 }),
      fc.array(step, { size: "medium" }),
      async (places, steps) => {
        const line = new FairLine(() => places);
        const all = [];
        for (const { act, who } of steps) {
          const chosen = all[who % all.length];
          if (act === "abort") chosen?.stop.abort();
          if (act === "leave" && chosen?.leave) Object.assign(chosen, { is: "gone" }).leave();
          if (act === "enter") {
            const one = { projectId: `${who % 3}`, waiting: 0, is: "waiting", stop: new AbortController() };
            all.push(one);
            line.enter(one, one.stop.signal).then(
              (leave) => Object.assign(one, { is: "in", leave }),
              () => Object.assign(one, { is: "gone" }),
            );
          }
          await settled();
          const count = (is) => all.filter((one) => one.is === is).length;
          expect(count("in")).toBe(Math.min(places, count("in") + count("waiting")));
          expect(all.map(({ waiting }) => waiting)).toEqual(all.map(({ is }) => Number(is === "waiting")));
        }
      },
    ),
    { numRuns: 50 },
  );
});
