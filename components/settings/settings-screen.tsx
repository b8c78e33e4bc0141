"use client";
import { useQuery } from "@tanstack/react-query";
import { getJson } from "@/components/api/client";
import { Loaded } from "@/components/ui/states";
import type { SettingsInfo } from "@/server/workbench/shapes/settings";
import { NoProviders } from "./no-providers";
import { ProviderCard } from "./provider-card";
import { Spending } from "./spending";

export function SettingsScreen() {
  const query = useQuery({
    queryKey: ["settings"],
    queryFn: () => getJson<SettingsInfo>("/api/settings"),
    refetchInterval: 15_000,
  });
  return (
    <div className="mx-auto max-w-3xl space-y-4">
      <h1 className="font-semibold text-xl tracking-tight">Settings</h1>
      <Loaded what="the settings" query={query}>
        {(settings) =>
          settings.providers.length > 0 ? (
            <Providers settings={settings} />
          ) : (
            <NoProviders file={settings.file} />
          )
        }
      </Loaded>
    </div>
  );
}

function Providers({ settings }: { settings: SettingsInfo }) {
  const { file, providers, defaultModel } = settings;
  return (
    <>
      <p className="text-ink-soft">
        To change models, prices or the budget, {file.exists ? "edit" : "create"}{" "}
        <code className="break-all text-ink">{file.path}</code> and restart RunLens.
        {!defaultModel && " With no default model, a run uses one only if you choose it."}
      </p>
      <Spending settings={settings} />
      {providers.map((provider) => (
        <ProviderCard key={provider.name} provider={provider} settings={settings} />
      ))}
    </>
  );
}
