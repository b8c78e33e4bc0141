import { type Limits, limitsSchema } from "@/server/runtime/events";
import type { WorkbenchInfo } from "@/server/workbench/api";
import { InputField } from "./input-field";

/** `unit` is how much of the limit one typed unit is. */
const LIMITS: Record<keyof Limits, { title: string; min: number; max?: number; unit?: number }> = {
  maxIterations: { title: "Most model turns", min: 1 },
  maxToolCalls: { title: "Most tool calls", min: 0 },
  maxRetries: { title: "Most retries", min: 0 },
  maxTokens: { title: "Most tokens", min: 1 },
  maxCost: { title: "Highest cost", min: 0.0001 },
  timeoutMs: { title: "Most minutes", min: 1, max: 10_080, unit: 60_000 },
};

interface LimitFieldsProps {
  workbench: WorkbenchInfo;
  /** Without them, a limit on cost could not be kept. */
  hasPrices: boolean;
  limits: Partial<Limits>;
  onChange(limits: Partial<Limits>): void;
}

export function LimitFields({ workbench, hasPrices, limits, onChange }: LimitFieldsProps) {
  const names = limitsSchema.keyof().options.filter((name) => name !== "maxCost" || hasPrices);
  return names.map((name) => {
    const { title, min, max, unit = 1 } = LIMITS[name];
    const isCost = name === "maxCost";
    const value = limits[name] ?? workbench.defaultLimits[name];
    return (
      <InputField
        key={name}
        field={{
          name,
          title: isCost ? `${title} (${workbench.currency})` : title,
          description: name === "timeoutMs" ? "Waiting for a person does not count." : undefined,
          required: false,
          initial: undefined,
          control: { kind: "number", min, max, whole: !isCost },
          needsModel: false,
          clears: [],
        }}
        value={value && value / unit}
        onChange={(typed) =>
          onChange({ ...limits, [name]: typeof typed === "number" ? typed * unit : undefined })
        }
      />
    );
  });
}
