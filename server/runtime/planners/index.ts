import type { PlannerName } from "../events";
import type { Planner } from "./planner";
import { stepwise } from "./stepwise";
import { workflow } from "./workflow";

export const PLANNERS: Record<PlannerName, Planner> = { workflow, stepwise };
