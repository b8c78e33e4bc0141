import { useQuery } from "@tanstack/react-query";
import { ShieldAlert, ShieldCheck } from "lucide-react";
import { getJson, runPath } from "@/components/api/client";
import { Badge } from "@/components/ui/badge";
import { formatNumber } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { useUrlState } from "@/components/ui/use-url-state";
import type { RebuiltRequest, RequestPart } from "@/server/workbench/shapes/inspection";
import { Choice } from "./choice";
import { Conversation, tokensIn } from "./conversation";
import { SOURCES } from "./origins";
import { useRunId } from "./pane";
import { Box, Heading } from "./parts";
import { StoredText } from "./payload-view";

/** The request that event `seq` started, rebuilt from the journal. */
export function RequestView({ seq }: { seq: number }) {
  const runId = useRunId();
  const [params, updateUrl] = useUrlState();
  const asJson = params.get("request") === "json";
  const path = runPath(runId, "requests", String(seq));
  const query = useQuery({
    queryKey: ["request", runId, seq],
    queryFn: () => getJson<RebuiltRequest>(path),
    staleTime: "static",
    gcTime: 30_000,
  });
  return (
    <div>
      <Heading
        title="Request"
        aside={
          <Choice
            label="Show the request as"
            options={["Conversation", "JSON"]}
            chosen={asJson ? "JSON" : "Conversation"}
            onChoose={(view) => updateUrl({ request: view === "JSON" ? "json" : null })}
          />
        }
      />
      <Loaded what="the request" query={query}>
        {(request) => (
          <div className="space-y-2.5">
            <Proof {...request} />
            <Shares parts={request.parts} />
            {asJson ? (
              <Box>
                <StoredText href={`${path}/json`} label="Request" withTools />
              </Box>
            ) : (
              <Conversation {...request} />
            )}
          </div>
        )}
      </Loaded>
    </div>
  );
}

function Proof({ sha256, sentSha256, maxOutputTokens }: RebuiltRequest) {
  if (sentSha256 !== null && sentSha256 !== sha256)
    return (
      <Notice tone="warning" title="This does not match what was sent">
        Rebuilt from the journal, it hashes to <Hash of={sha256} />, and the request that went out to{" "}
        <Hash of={sentSha256} />. Another version of RunLens may have made the run.
      </Notice>
    );
  return (
    <div className="flex flex-wrap items-center gap-x-2 gap-y-1 text-ink-faint text-xs">
      {sentSha256 ? (
        <Badge tone="success">
          <ShieldCheck aria-hidden className="size-3.5" />
          Matches what was sent
        </Badge>
      ) : (
        <Badge tone="warning">
          <ShieldAlert aria-hidden className="size-3.5" />
          Not proven: no hash was recorded
        </Badge>
      )}
      <Hash of={sha256} />
      {maxOutputTokens && <span>Reply capped at {formatNumber(maxOutputTokens)} tokens</span>}
    </div>
  );
}

function Hash({ of }: { of: string }) {
  return <code title={`SHA-256 ${of}`}>{of.slice(0, 10)}</code>;
}

/** Where the tokens go. */
function Shares({ parts }: { parts: RequestPart[] }) {
  const shares = Object.entries(SOURCES)
    .map(([source, look]) => ({ ...look, tokens: tokensIn(parts.filter((part) => part.source === source)) }))
    .filter(({ tokens }) => tokens > 0);
  return (
    <div>
      <div aria-hidden className="flex h-1.5 gap-px overflow-hidden rounded-full">
        {shares.map(({ title, colour, tokens }) => (
          <span key={title} className={`min-w-0.5 ${colour}`} style={{ flex: tokens }} />
        ))}
      </div>
      <ul
        aria-label="Estimated tokens"
        className="mt-1.5 flex flex-wrap gap-x-3 text-ink-soft text-xs tabular-nums"
      >
        <li className="font-medium text-ink">About {formatNumber(tokensIn(parts))} tokens</li>
        {shares.map(({ title, colour, tokens }) => (
          <li key={title} className="flex items-center gap-1">
            <span className={`size-2 rounded-full ${colour}`} />
            {title} {formatNumber(tokens)}
          </li>
        ))}
      </ul>
    </div>
  );
}
