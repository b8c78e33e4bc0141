import { z } from "zod";
import type { RepositoryInfo } from "@/server/agents/agents";
import type { Failure, ModelRef, Prices } from "@/server/runtime/events";

/** A model, and the host that a run which uses it sends text to. */
export interface ModelInfo extends ModelRef {
  host: string;
  hasPrices: boolean;
}

export interface BudgetState {
  state: "ok" | "warning" | "spent";
  message: string;
}

/** What a spent budget gives a new run in place of a model. With null, it follows its fixed steps. */
export interface BudgetMove {
  from: ModelInfo;
  to: ModelInfo | null;
}

export interface ProviderInfo {
  name: string;
  profile: string;
  api: "chat" | "responses";
  host: string;
  /** Null if it takes none. */
  key: { variable: string; present: boolean } | null;
  models: {
    name: string;
    prices?: Prices;
    contextTokens?: number;
    maxOutputTokens?: number;
    reasoningEffort?: string;
  }[];
}

export interface SettingsInfo {
  file: { path: string; exists: boolean };
  providers: ProviderInfo[];
  repositories: RepositoryInfo[];
  defaultModel: ModelRef | null;
  cheapModel: ModelRef | null;
  currency: string;
  /** Of every run, in UTC. `cost` is that of the models with prices, and null if none has any. */
  today: { tokens: number; cost: number | null };
  /** `share` is how much of it is used, and passes 1. */
  budget: (BudgetState & { cost?: number; tokens?: number; share: number }) | null;
}

export const connectionTestSchema = z.strictObject({
  provider: z.string(),
  name: z.string().min(1).max(200),
});

export interface ConnectionTest {
  durationMs: number;
  /** Null if the model answered. */
  error: Failure | null;
}
