-- AlterTable
ALTER TABLE "runlens"."Run" ADD COLUMN     "cheapCost" DOUBLE PRECISION DEFAULT 0,
ADD COLUMN     "cheapModel" TEXT,
ADD COLUMN     "cheapTokens" DOUBLE PRECISION NOT NULL DEFAULT 0,
ADD COLUMN     "durationMs" DOUBLE PRECISION NOT NULL DEFAULT 0,
ADD COLUMN     "errorCode" TEXT,
ADD COLUMN     "errorText" TEXT,
ADD COLUMN     "forkedAtSeq" INTEGER,
ADD COLUMN     "lastEventAt" TIMESTAMPTZ(3),
ADD COLUMN     "model" TEXT,
ADD COLUMN     "modelCost" DOUBLE PRECISION DEFAULT 0,
ADD COLUMN     "modelTokens" DOUBLE PRECISION NOT NULL DEFAULT 0,
ADD COLUMN     "searchText" TEXT NOT NULL DEFAULT '';

-- CreateTable
CREATE TABLE "runlens"."Fault" (
    "runId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "count" INTEGER NOT NULL,
    "projectId" TEXT NOT NULL,
    "runCreatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Fault_pkey" PRIMARY KEY ("runId","kind","name")
);

-- CreateIndex
CREATE INDEX "Fault_projectId_kind_name_runId_idx" ON "runlens"."Fault"("projectId", "kind", "name", "runId");

-- CreateIndex
CREATE INDEX "Run_projectId_createdAt_idx" ON "runlens"."Run"("projectId", "createdAt");

-- AddForeignKey
ALTER TABLE "runlens"."Fault" ADD CONSTRAINT "Fault_runId_fkey" FOREIGN KEY ("runId") REFERENCES "runlens"."Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- The rest counts, from the stored events, what the append counts from now on.
-- Postgres reads no field of a JSON value that has a NUL or half a surrogate pair anywhere, so those are replaced.
CREATE TEMPORARY TABLE own_event AS
SELECT event."runId", event.seq, event.type, event.at,
  lag(event.at) OVER journal AS previous_at,
  max(event.seq) FILTER (WHERE event.type LIKE 'run.%') OVER (journal ROWS UNBOUNDED PRECEDING EXCLUDE CURRENT ROW) AS status_seq,
  CASE WHEN event.type ~ '^(run\.|(model|question|check|children)\.finished|question\.started)|\.failed$' THEN
    regexp_replace(replace(event.data::text, '\\', '\u005c'), '\\u(0000|d[89a-f][0-9a-f]{2})', '\\ufffd', 'g')::jsonb
  END AS data
FROM "runlens"."RunEvent" AS event
JOIN (
  SELECT "runId", max(seq) AS seq FROM "runlens"."RunEvent" WHERE type IN ('run.created', 'run.forked') GROUP BY 1
) AS opening ON opening."runId" = event."runId" AND event.seq >= opening.seq
WINDOW journal AS (PARTITION BY event."runId" ORDER BY event.seq);
ANALYZE own_event;

UPDATE "runlens"."Run" SET
  "model" = (brief#>>'{model,provider}') || '/' || (brief#>>'{model,name}'),
  "cheapModel" = (brief#>>'{cheapModel,provider}') || '/' || (brief#>>'{cheapModel,name}'),
  "searchText" = lower(concat(brief#>>'{source,name}', E'\n', brief->>'goal')),
  "forkedAtSeq" = nullif(seq - 1, 0)
FROM (
  SELECT "runId", seq, coalesce(data->'brief', data) AS brief FROM own_event WHERE type IN ('run.created', 'run.forked')
) AS opening
WHERE id = "runId";

UPDATE "runlens"."Run" SET
  "errorCode" = data#>>'{error,code}',
  "errorText" = lower(left(data#>>'{error,message}', 1000))
FROM own_event
WHERE id = "runId" AND seq = "lastSeq" AND type IN ('run.failed', 'run.timed_out');

UPDATE "runlens"."Run" SET "lastEventAt" = last_at, "durationMs" = worked
FROM (
  SELECT event."runId", (array_agg(event.at ORDER BY event.seq DESC))[1] AS last_at, sum(
    greatest(0, round(1000 * date_part('epoch', CASE
      WHEN status.type = 'run.claimed' AND event.type <> 'run.claimed' THEN event.at
      WHEN status.data->>'for' = 'time' THEN least(event.at, (status.data->>'until')::timestamptz)
    END - event.previous_at))) + coalesce((event.data#>>'{spent,durationMs}')::float8, 0)
  ) AS worked
  FROM own_event AS event
  LEFT JOIN own_event AS status ON (status."runId", status.seq) = (event."runId", event.status_seq)
  GROUP BY 1
) AS times
WHERE id = "runId";

UPDATE "runlens"."Run" SET
  "modelTokens" = model_tokens, "modelCost" = model_cost, "cheapTokens" = cheap_tokens, "cheapCost" = cheap_cost
FROM (
  SELECT "runId",
    sum(tokens * (NOT cheap)::int) AS model_tokens,
    CASE WHEN bool_and(cheap OR cost IS NOT NULL) THEN coalesce(sum(cost) FILTER (WHERE NOT cheap), 0) END AS model_cost,
    sum(tokens * cheap::int) AS cheap_tokens,
    CASE WHEN bool_and(NOT cheap OR cost IS NOT NULL) THEN coalesce(sum(cost) FILTER (WHERE cheap), 0) END AS cheap_cost
  FROM (
    SELECT event."runId", asked.key IS NOT NULL AS cheap, (data#>>'{usage,cost}')::float8 AS cost,
      (SELECT sum(value::float8) FROM jsonb_each_text(data->'usage') WHERE key LIKE '%Tokens') AS tokens
    FROM own_event AS event
    LEFT JOIN (
      SELECT DISTINCT "runId", data->>'key' AS key FROM own_event WHERE type = 'question.started' AND data ? 'cheap'
    ) AS asked ON (asked."runId", asked.key) = (event."runId", data->>'key')
    WHERE data ? 'usage'
  ) AS charge
  GROUP BY 1
) AS charges
WHERE id = "runId";

INSERT INTO "runlens"."Fault" ("runId", "projectId", "runCreatedAt", "kind", "name", "count")
SELECT run.id, run."projectId", run."createdAt", kind,
  coalesce(nullif(btrim(left(btrim(regexp_replace(name, '\s+', ' ', 'g')), 100)), ''), '(no name)'),
  count(DISTINCT seq)
FROM "runlens"."Run" AS run JOIN (
  SELECT "runId", seq, 'tool' AS kind, data->>'tool' AS name FROM own_event WHERE type = 'tool.failed'
  UNION ALL
  SELECT "runId", seq, 'check', jsonb_array_elements(data->'findings')->>'document' FROM own_event WHERE type = 'check.finished'
) AS fault ON fault."runId" = run.id
GROUP BY 1, 2, 3, 4, 5;

DROP TABLE own_event;
