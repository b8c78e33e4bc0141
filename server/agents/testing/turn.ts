import { configOf } from "../../config/testing/config-of";
import { outsideRuntimes } from "../runtimes/outside";
import { testCheckouts } from "./repository";

/** A provider with this section, and a clone of these files. `take` gives a turn's outcome or its error. */
export function turnsOf(id: string, section: object, files = {}, env = {}) {
  const runtime = outsideRuntimes(configOf({ agents: { [id]: section } }, env)).find(
    (each) => each.id === id,
  );
  const { checkouts, request } = testCheckouts({ "README.md": "", ...files });
  const [steps, requests] = [[], []];
  const take = ({ session = null, decision = "ask" } = {}): Promise<any> =>
    checkouts
      .withClone(request() as any, (clone) =>
        runtime.takeTurn(
          {
            ...{ message: "Do it.", session, model: null, signal: new AbortController().signal },
            report: (step) => steps.push(step),
            spend() {},
            decide: (asked) => requests.push(asked) && (decision as any),
          },
          clone,
        ),
      )
      .catch((error) => error);
  return { take, steps, requests };
}
