import { useMutation } from "@tanstack/react-query";
import { useId } from "react";
import { postJson } from "@/components/api/client";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { formatDuration, formatNumber } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import type { ModelRef } from "@/server/runtime/events";
import type { ConnectionTest, ProviderInfo, SettingsInfo } from "@/server/workbench/shapes/settings";

const APIS = { chat: "Chat Completions", responses: "Responses API" };

type Model = ProviderInfo["models"][number];

export function ProviderCard({ provider, settings }: { provider: ProviderInfo; settings: SettingsInfo }) {
  const { name, profile, api, host, key, models } = provider;
  const heading = useId();
  return (
    <section aria-labelledby={heading} className="card">
      <div className="flex flex-wrap items-start justify-between gap-x-4 gap-y-2 p-4">
        <div className="min-w-0">
          <h2 id={heading} className="font-semibold text-base">
            {name}
          </h2>
          <p className="text-ink-soft">
            {profile} · {APIS[api]} · {host}
          </p>
        </div>
        {key ? (
          <Badge tone={key.present ? "success" : "danger"}>
            {key.present ? `Key in ${key.variable}` : `No key: set ${key.variable}`}
          </Badge>
        ) : (
          <Badge>Sends no key</Badge>
        )}
      </div>
      <ul>
        {models.map((model) => (
          <ModelRow key={model.name} provider={name} model={model} settings={settings} />
        ))}
      </ul>
    </section>
  );
}

function ModelRow({ provider, model, settings }: { provider: string; model: Model; settings: SettingsInfo }) {
  const { name } = model;
  const test = useMutation({
    mutationFn: () => postJson<ConnectionTest>("/api/settings/test", { provider, name }),
  });
  const is = (other: ModelRef | null) => other?.provider === provider && other.name === name;
  const error = test.error ?? test.data?.error;
  return (
    <li className="space-y-2 border-t px-4 py-3">
      <div className="flex items-start gap-4">
        <div className="min-w-0 flex-1">
          <p className="flex flex-wrap items-center gap-x-2 gap-y-1">
            <span className="min-w-0 font-medium">{name}</span>
            {is(settings.defaultModel) && <Badge tone="accent">Default</Badge>}
            {is(settings.cheapModel) && <Badge tone="info">Cheap</Badge>}
            <span role="status" className="inline-flex">
              {test.isPending && <Badge>Testing…</Badge>}
              {test.data && !error && (
                <Badge tone="success">Answered in {formatDuration(test.data.durationMs)}</Badge>
              )}
            </span>
          </p>
          <p className="text-ink-soft">{describe(model, settings.currency)}</p>
        </div>
        <Button
          aria-label={`Test ${name}`}
          aria-disabled={test.isPending}
          onClick={() => test.isPending || test.mutate()}
        >
          Test
        </Button>
      </div>
      {error && <Notice tone="danger">{error.message}</Notice>}
    </li>
  );
}

function describe(
  { prices, contextTokens, maxOutputTokens, reasoningEffort }: Model,
  currency: string,
): string {
  // Unrounded, to be compared with a price list.
  const { format: cost } = new Intl.NumberFormat("en", {
    style: "currency",
    currency,
    maximumFractionDigits: 6,
  });
  const cached = prices?.cachedInput === undefined ? "" : ` (${cost(prices.cachedInput)} cached)`;
  return [
    prices
      ? `${cost(prices.input)} in${cached}, ${cost(prices.output)} out, per million tokens`
      : "No prices, so its cost is unknown",
    contextTokens && `context ${formatNumber(contextTokens)}`,
    maxOutputTokens && `replies up to ${formatNumber(maxOutputTokens)}`,
    reasoningEffort && `reasoning ${reasoningEffort}`,
  ]
    .filter(Boolean)
    .join(" · ");
}
