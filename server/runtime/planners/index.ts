import type { PlannerName } from "../events";
import { parallel } from "./parallel";
import { planFirst } from "./plan-first";
import type { Planner } from "./planner";
import { stepwise } from "./stepwise";
import { workflow } from "./workflow";

export const PLANNERS: Record<PlannerName, Planner> = { workflow, stepwise, plan_first: planFirst, parallel };
