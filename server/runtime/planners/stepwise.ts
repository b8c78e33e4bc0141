import { MAX_REPAIRS } from "../limits";
import { takeModelTurn } from "./model-turn";
import type { Planner } from "./planner";

/** A model chooses each step. A whole reply with no call means that it is done. */
export const stepwise: Planner = {
  usesModel: true,
  repairs: MAX_REPAIRS,

  decide({ pendingCalls: [call], history }) {
    if (call) return { kind: "call", call };
    const last = history.at(-1);
    return last?.kind === "reply" && !last.cutOff ? { kind: "verify" } : { kind: "propose" };
  },

  propose: takeModelTurn,
};
