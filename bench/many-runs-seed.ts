// A project's runs as rows, made by SQL: 100,000 real ones would take hours. Lists and the dashboard read no journal.
import type { Database } from "@/server/store/database";
import { OWNER_PROJECT_ID } from "@/server/workbench/people/owner";

export const SEEDED_DAYS = 90;

/** One of the values, the first most often. */
const skewed = (...values: (string | null)[]) =>
  `(ARRAY[${values.map((value) => (value === null ? "NULL" : `'${value}'`))}])[1 + floor(${values.length} * random() ^ 2)::int]`;

const ERRORS = {
  verification_failed:
    "The documents failed their checks, after 3 attempts at repair. feedback_analysis.json (E12): The quote is not in row 418, column C. Cite the row by its id, and leave the cutting of quotes to the tool.",
  model_rate_limited: "The provider is not taking requests: it answered 429, and asked for a wait of 60 s.",
  limit_reached: "The run has used all of its model turns. Raise the limit and resume.",
  model_unavailable: "The provider answered 503 four times in a row.",
  invalid_input: "The file has no column that holds feedback.",
};

// The days grow busier, each run has an upload of its own, and some of the latest wait for people. A worker would take a queued one.
const drafts = (count: number) => `
  SELECT setseed(0.5);
  CREATE TEMPORARY TABLE draft AS
  SELECT *,
    regexp_replace(lpad(to_hex((1000 * date_part('epoch', at))::bigint), 12, '0') || md5(n::text),
      '(.{8})(.{4})(.{3})(.{3})(.{12}).*', '\\1-\\2-7\\3-8\\4-\\5') AS id,
    CASE WHEN n > ${count} - 60 AND luck < 0.6 THEN ${skewed("waiting_input", "waiting_approval")}
      WHEN luck < 0.85 THEN 'succeeded' WHEN luck < 0.97 THEN 'failed' WHEN luck < 0.98 THEN 'timed_out' ELSE 'cancelled'
    END AS status,
    CASE WHEN model IS NOT NULL AND random() < 0.7 THEN
      ${skewed("Find why people cancel", "Rank the complaints", "Say what broke", "Summarise what customers ask for")} || ' since release '
      || n % 400 || ', and tell the ' || ${skewed("billing", "search", "mobile", "onboarding")} || ' team what to look at first'
    END AS goal,
    CASE WHEN model IS NULL THEN 0 ELSE round(exp(8 + 2 * random() + 2 * random())) END AS tokens,
    model = 'hosted/large' AND random() < 0.4 AS has_cheap
  FROM (
    SELECT n, random() AS luck,
      now() - (1 - (n::float8 / ${count}) ^ 0.8) * interval '${SEEDED_DAYS - 1} days' AS at,
      ${skewed("feedbacklens", "file_summary", "log_diagnosis")} AS plugin,
      ${skewed("hosted/large", null, "hosted/medium", "local/open-8b")} AS model,
      ${skewed("App-Reviews", "Support-Tickets", "Survey", "Checkout-Errors")} || '-' || n || '.csv' AS file,
      ${skewed(...Object.keys(ERRORS))} AS code,
      round(exp(7 + 2.5 * random() + 2.5 * random())) AS ms
    FROM generate_series(1, ${count}) AS n
  ) AS drawn`;

const ROWS = `
  INSERT INTO runlens."User" (id, name) SELECT 'user-' || n, 'User ' || n FROM generate_series(0, 11) AS n;
  INSERT INTO runlens."Blob" (id, "projectId", sha256) VALUES ('seeded', '${OWNER_PROJECT_ID}', md5(''));
  INSERT INTO runlens."File" (id, "projectId", name, "blobId") SELECT id, '${OWNER_PROJECT_ID}', file, 'seeded' FROM draft;
  INSERT INTO runlens."Run" (id, "projectId", "authorId", "fileId", plugin, planner, goal, "requestHash", role, "createdAt",
    "lastSeq", status, "statusAt", "lastEventAt", error, "errorCode", "errorText", "searchText", "reviewState",
    "durationMs", model, "modelTokens", "modelCost", "cheapModel", "cheapTokens", "cheapCost", "forkedAtSeq")
  SELECT id, '${OWNER_PROJECT_ID}', 'user-' || floor(12 * random() ^ 2), id, plugin,
    CASE WHEN goal IS NULL THEN 'workflow' ELSE ${skewed("stepwise", "plan_first", "parallel")} END,
    goal, md5(id) || md5(file), CASE WHEN n % 25 = 0 THEN 'trial' END, at,
    40, status, at, at,
    CASE WHEN failed THEN json_build_object('code', code, 'message', message) END,
    CASE WHEN failed THEN code END, CASE WHEN failed THEN lower(message) END,
    lower(concat(file, E'\\n', goal)),
    CASE WHEN status = 'succeeded' THEN ${skewed(null, "approved", "changes_requested", "rejected")} END,
    ms, model, tokens, CASE WHEN model = 'local/open-8b' THEN NULL ELSE tokens * 4e-6 END,
    CASE WHEN has_cheap THEN 'hosted/small' END, CASE WHEN has_cheap THEN 2 * tokens ELSE 0 END,
    CASE WHEN has_cheap THEN tokens * 6e-7 ELSE 0 END, CASE WHEN n % 31 = 0 THEN 12 END
  FROM draft, LATERAL (SELECT status IN ('failed', 'timed_out') AS failed, '${JSON.stringify(ERRORS)}'::jsonb->>code AS message) AS ending
  ORDER BY n;
  INSERT INTO runlens."Fault" ("runId", "projectId", "runCreatedAt", kind, name, count)
  SELECT id, '${OWNER_PROJECT_ID}', at, 'tool',
    ${skewed("read_rows", "write_report", "label_rows", "search_rows", "read_text", "post_message", "browse")}, 1 + n % 3
  FROM draft WHERE n % 5 = 0
  UNION ALL
  SELECT id, '${OWNER_PROJECT_ID}', at, 'check',
    ${skewed("feedback_analysis.json", "report.md", "summary.md", "product_backlog.json")}, 1 + n % 4
  FROM draft WHERE n % 17 = 0 OR (status = 'failed' AND code = 'verification_failed');
  DROP TABLE draft`;

export async function seedRuns({ pool }: Database, count: number): Promise<void> {
  await pool.query(`${drafts(count)}; ${ROWS}`);
  // As the worker does every ten minutes.
  await pool.query("VACUUM (ANALYZE)");
}
