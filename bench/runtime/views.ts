// Many live views, as signed-in pages open them, on runs that a server and a worker share.
import { setTimeout as sleep } from "node:timers/promises";
import { EventSourceParserStream } from "eventsource-parser/stream";
import { z } from "zod";
import { printTable, whole } from "../table";
import { readingsDuring } from "../watch";
import { gate, until, withInstallation } from "./installation";
import { coresDuring, memoryOf } from "./processes";
import { shareOfCore, type Target } from "./targets";

const RUNS = 100;
const VIEWS_PER_RUN = 5;
const MEAN_TURN_MS = 4000;
const READS = 6;
const A_HANDFUL = 10;
const MOST_CONNECTIONS = `
  SELECT max(count) FROM (SELECT count(*) FROM pg_stat_activity
    WHERE backend_type = 'client backend' GROUP BY application_name) AS process`;

const batchSchema = z.object({
  events: z.array(z.object({ seq: z.int(), type: z.string(), at: z.string() })),
});
type Seen = z.infer<typeof batchSchema>["events"][number];

export async function views(scale: number): Promise<Target[]> {
  const allOpen = gate();
  const before = () => allOpen.opened.then(() => sleep(MEAN_TURN_MS * (0.5 + Math.random())));
  return withInstallation("postgres", { reads: READS, linesPerRead: 10, before }, async (installation) => {
    const { api, pid, signInLink } = await installation.serve();
    await installation.worker();
    const { headers } = await fetch(signInLink, { redirect: "manual" });
    const cookie = headers
      .getSetCookie()
      .map((line) => line.split(";")[0])
      .join("; ");
    const { runs } = await installation.startRuns(api, Math.ceil(RUNS * scale));
    const watched = runs.flatMap((id) =>
      Array<string>(VIEWS_PER_RUN).fill(`${api.url}/api/runs/${id}/outline`),
    );

    const delays: number[] = [];
    let [opened, since] = [0, Number.POSITIVE_INFINITY];
    const following = Promise.all(
      watched.map((url) =>
        follow(url, cookie, ({ seq, at }) => {
          if (seq === 1) opened += 1;
          if (Date.parse(at) > since) delays.push(Date.now() - Date.parse(at));
        }),
      ),
    );
    await Promise.race([following, until(() => opened === watched.length)]);
    const [quiet] = await coresDuring([pid], () => sleep(10_000 * scale));
    since = Date.now();
    allOpen.open();
    const counting = readingsDuring(following, () => installation.number(MOST_CONNECTIONS));
    const [busy] = await coresDuring([pid], () => counting);
    const connections = Math.max(...(await counting));

    delays.sort((a, b) => a - b);
    const delayAt = (share: number) => whole(delays[Math.floor(share * delays.length)]);
    printTable(
      "Live views",
      [
        "Views",
        "Connections",
        "Median delay, ms",
        "99th percentile",
        "CPU, runs quiet",
        "CPU, runs moving",
        "Peak MB",
      ],
      [
        [
          whole(watched.length),
          whole(connections),
          delayAt(0.5),
          delayAt(0.99),
          shareOfCore(quiet),
          shareOfCore(busy),
          whole(memoryOf(pid).peakMegabytes),
        ],
      ],
    );
    return [
      {
        what: `Connections for ${watched.length} live views`,
        target: `at most ${A_HANDFUL}`,
        measured: String(connections),
        met: connections <= A_HANDFUL,
      },
    ];
  });
}

/** Rejects unless the view gets every event once and in order, up to the run's success. */
async function follow(url: string, cookie: string, onEvent: (event: Seen) => void): Promise<void> {
  const { body, status } = await fetch(url, { headers: { cookie } });
  const messages = body?.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
  let last: Seen | undefined;
  for await (const { data } of messages ?? []) {
    for (const event of batchSchema.parse(JSON.parse(data)).events) {
      if (event.seq !== (last?.seq ?? 0) + 1)
        throw new Error(`A view got event ${event.seq} after ${last?.seq}.`);
      onEvent(event);
      last = event;
    }
  }
  if (last?.type !== "run.succeeded") throw new Error(`A view (${status}) ended at ${last?.type}.`);
}
