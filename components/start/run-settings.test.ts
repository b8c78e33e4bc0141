import { expect, test } from "vitest";
import { settle, withPresetsOf } from "./run-settings";

const modelOf = (name: string, hasPrices = true) => ({
  provider: "p",
  name,
  host: `${name}.example`,
  hasPrices,
});
const [main, cheap, other] = [modelOf("main"), modelOf("cheap", false), modelOf("other")];
const skill: any = { name: "churn", goal: "Why?", presets: { days: 30, weight: 2 }, allowedTools: null };
const plugin: any = {
  name: "task",
  skills: [skill],
  inputSchema: { properties: { useModel: { type: "boolean", needsModel: true } } },
  externalTools: [{ name: "post_message", needsModel: true }],
};
const settled = (choices, { input = {}, goal = "", model = main, budget = null } = {}) =>
  settle(choices, { plugin, input, goal }, { model, cheapModel: cheap, budget });

test("a goal or a skill's goal brings the model in, unless it is absent or turned off", () => {
  expect(settled({}).planner).toBe("workflow");
  expect(settled({}, { goal: "Why?" }).planner).toBe("stepwise");
  expect(settled({ skill }).planner).toBe("stepwise");
  expect(settled({ skill }, { input: { useModel: false } }).planner).toBe("workflow");
  expect(settled({ skill, planner: "parallel" }, { model: null }).planner).toBe("workflow");
});

test("with the model turned off, no goal or planner sends anything, and the form says why", () => {
  expect(settled({ planner: "parallel" }, { goal: "Why?", input: { useModel: false } })).toMatchObject({
    recipients: [],
    modelObstacle: expect.stringContaining("is off"),
    request: { planner: "workflow", goal: null },
  });
});

test("a spent budget leaves only the model that the run will get", () => {
  const movedTo = (to) => settled({}, { goal: "Why?", budget: { moves: [{ from: main, to }] } });
  expect(settled({}).recipients).toEqual([main, cheap]);
  expect(movedTo(cheap)).toMatchObject({ recipients: [cheap], planner: "stepwise" });
  expect(movedTo(null)).toMatchObject({ recipients: [], planner: "workflow" });
});

test("a limit on cost is sent only where every model that the run may use has prices", () => {
  const limits = { maxCost: 2 };
  expect(settled({ limits }).request.limits.maxCost).toBeUndefined();
  expect(settled({ limits, model: other })).toMatchObject({ cheapModel: null, request: { limits } });
});

test("a grant is sent only while the run could use it", () => {
  const grants = ["post_message"];
  expect(settled({ grants, skill }).request.grants).toEqual(grants);
  expect(settled({ grants }).request.grants).toEqual([]);
  expect(settled({ grants, skill: { ...skill, allowedTools: ["read"] } }).request.grants).toEqual([]);
});

test("presets come and go with their skill, and never over what the user has set or cleared", () => {
  expect(withPresetsOf(skill, undefined, { weight: 0 })).toEqual({ days: 30, weight: 0 });
  expect(withPresetsOf(undefined, skill, { days: 30, weight: 0 })).toEqual({ weight: 0 });
  expect(settled({ skill }, { input: { weight: 2 } }).request.input).toEqual({ days: null, weight: 2 });
});
