import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { FORMATS, factsOf, healthy, lineWith, outage, scene, TRIGGER, textOf } from "../testing/logs";

const seeds = fc.integer({ min: 1, max: 1e9 });
const templateOf = (facts, event) => facts.patterns.find(({ id }) => id === event.patternId).template;
const told = (facts) => facts.sequence.map((event) => `${event.kind}: ${templateOf(facts, event)}`);

describe("an outage", () => {
  it.each(Object.keys(FORMATS))(
    "in %s leads with the rare error, and calls the steady one background",
    async (format) => {
      const entries = outage(1).entries();
      const text = textOf(entries, format);
      const facts = await factsOf(text);
      expect(facts).toMatchObject({ verdict: "incident", lead: { at: { line: lineWith(text, TRIGGER) } } });
      expect(facts.source.entryCount).toBe(entries.length);
      expect(facts.bursts.find(({ id }) => id === facts.peak.burstId)).toMatchObject({
        count: entries.filter(({ trace }) => trace).length,
        start: { line: text.split("\n").findIndex((line) => /order \d+ failed/.test(line)) + 1 },
        ongoing: false,
      });
      expect(facts.patterns.find(({ template }) => template.includes("receipt"))).toMatchObject({
        level: "error",
        background: true,
      });
      expect(facts.sequence).toHaveLength(5);
    },
  );

  it("is told in order, from the reload to the rollback", async () => {
    expect(told(await factsOf(textOf(outage(2).entries())))).toEqual([
      "first: configuration reloaded from revision <*>",
      `first: ${TRIGGER}`,
      "burst: connection pool exhausted, <*> requests waiting",
      "burst: order <*> failed (SQLTransientConnectionException)",
      "first: configuration rolled back to revision <*>",
    ]);
  });

  it("has the same lead whatever the noise, newest first, or slightly out of order", async () => {
    const orders = fc.constantFrom(
      (entries) => entries,
      (entries) => entries.toReversed(),
      (entries) => entries.map((entry, at) => entries[at ^ 3] ?? entry),
    );
    await fc.assert(
      fc.asyncProperty(seeds, orders, async (seed, reorder) => {
        const entries = outage(seed).entries();
        const text = textOf(reorder(entries.slice(0, entries.length & ~3)));
        expect((await factsOf(text)).lead.at).toMatchObject({
          line: lineWith(text, TRIGGER),
          time: "2026-01-01 00:10:31 UTC",
        });
      }),
      { numRuns: 20 },
    );
  });

  it("is found beside a line from 1970", async () => {
    const text = `1970-01-01T00:00:04Z INFO clock not set\n${textOf(outage(3).entries())}`;
    expect((await factsOf(text)).lead.at.line).toBe(lineWith(text, TRIGGER));
  });

  it("is not blamed on a one-off error minutes before, where those are commonplace", async () => {
    const log = outage(4);
    for (const [index, thing] of [
      "coupon",
      "price list",
      "the tax table",
      "a list of stores",
      "its own list of hosts",
    ].entries())
      log.once(300 + 280 * index, "ERROR", `could not parse ${thing}`);
    log.once(2200, "ERROR", "thumbnail is corrupt");
    const facts = await factsOf(textOf(log.entries().filter(({ message }) => message !== TRIGGER)));
    expect(templateOf(facts, facts.lead)).toContain("pool exhausted");
  });

  it("is not blamed on a one-off error that stands far apart from the one just before it", async () => {
    const log = outage(4);
    log.once(1800, "ERROR", "could not parse coupon file");
    const facts = await factsOf(textOf(log.entries()));
    expect(templateOf(facts, facts.lead)).toBe(TRIGGER);
  });

  it("leads with a rare error that repeats a few times, and not with earlier warnings", async () => {
    const log = outage(4);
    log.every(2200, 2260, 1, "WARN", "cache miss for #");
    log.every(2432, 2440, 1, "ERROR", TRIGGER);
    const facts = await factsOf(textOf(log.entries()));
    expect(templateOf(facts, facts.lead)).toBe(TRIGGER);
  });

  it("is found in a dozen lines", async () => {
    const log = scene(1);
    log.every(0, 260, 60, "INFO", "health check passed");
    log.once(242, "ERROR", "certificate expired");
    log.every(245, 262, 3, "ERROR", "request # failed");
    const facts = await factsOf(textOf(log.entries()));
    expect([templateOf(facts, facts.lead), facts.elsewhere]).toEqual(["certificate expired", []]);
  });

  it("is not blamed on a one-off error long before", async () => {
    const log = outage(4);
    log.once(600, "ERROR", "could not parse coupon file");
    const facts = await factsOf(textOf(log.entries()));
    expect(templateOf(facts, facts.lead)).toBe(TRIGGER);
    expect(facts.elsewhere.map((event) => templateOf(facts, event))).toEqual(["could not parse coupon file"]);
  });
});

describe("a burst", () => {
  it("of a background error is measured against that error's own rate", async () => {
    const log = healthy(5);
    log.every(1800, 1920, 0.5, "ERROR", "failed to send receipt for order #: mailbox unavailable");
    const { lead, bursts } = await factsOf(textOf(log.entries()));
    expect(bursts).toHaveLength(1);
    expect(Math.abs(lead.at.offset - 1_800_000)).toBeLessThan(5_000);
    expect(bursts[0].timesUsual).toBeGreaterThan(120);
    expect(bursts[0].timesUsual).toBeLessThan(270);
  });

  it("is found when it fills most of the log, and is said to go on", async () => {
    const log = healthy(6);
    log.every(500, 3600, 1, "ERROR", "upstream # unreachable");
    const { lead, bursts } = await factsOf(textOf(log.entries()));
    expect(lead.at.offset).toBe(500_000);
    expect(bursts).toMatchObject([{ count: 3100, ongoing: true }]);
  });

  it("is found in a log of nothing but errors", async () => {
    const log = scene(7);
    log.every(0, 86_400, 1800, "ERROR", "upstream # unreachable");
    log.every(40_000, 40_060, 0.1, "ERROR", "upstream # unreachable");
    expect((await factsOf(textOf(log.entries()))).lead.at.offset).toBe(40_000_000);
  });

  it("is led by a new warning, where no rare error comes first", async () => {
    const log = healthy(8);
    log.once(1700, "WARN", "volume is 98% full");
    log.often(1800, 2000, 1, "ERROR", "write # failed");
    const facts = await factsOf(textOf(log.entries()));
    expect(templateOf(facts, facts.lead)).toBe("volume is <*>% full");
  });
});

describe("a log with no incident", () => {
  it("is healthy, whatever its noise and format", async () => {
    await fc.assert(
      fc.asyncProperty(seeds, fc.constantFrom(...Object.keys(FORMATS)), async (seed, format) => {
        expect(await factsOf(textOf(healthy(seed).entries(), format))).toMatchObject({
          verdict: "healthy",
          lead: null,
        });
      }),
      { numRuns: 30 },
    );
  });

  it("is healthy when errors only keep pace with a busy spell", async () => {
    const log = healthy(9);
    log.often(1800, 2400, 0.3, "INFO", "order # priced in # ms");
    log.often(1800, 2400, 9, "ERROR", "failed to send receipt for order #: mailbox unavailable");
    expect((await factsOf(textOf(log.entries()))).verdict).toBe("healthy");
  });

  it("is healthy when a job warns in a rush every ten minutes", async () => {
    const log = healthy(10);
    for (let at = 200; at < 3600; at += 600) log.every(at, at + 5, 0.1, "WARN", "skipped stale cart #");
    expect((await factsOf(textOf(log.entries()))).verdict).toBe("healthy");
  });

  it("is healthy when it warns only while it warms up", async () => {
    const log = healthy(10);
    log.every(0, 20, 1, "WARN", "cache # is cold");
    expect((await factsOf(textOf(log.entries()))).verdict).toBe("healthy");
  });

  it("is not called healthy when errors fill it from end to end", async () => {
    const log = healthy(11);
    log.often(0, 3600, 2, "ERROR", "upstream # unreachable");
    const facts = await factsOf(textOf(log.entries()));
    expect([facts.verdict, templateOf(facts, facts.lead)]).toEqual([
      "persistent",
      "upstream <*> unreachable",
    ]);
  });

  it("names a heartbeat that stops", async () => {
    const entries = healthy(12)
      .entries()
      .filter(({ at, message }) => at < 2000 || !message.includes("heartbeat"));
    const facts = await factsOf(textOf(entries));
    expect([facts.verdict, ...told(facts)]).toEqual(["stopped", "stop: heartbeat sent to registry"]);
    expect(facts.lead.at.offset).toBe(1_985_000);
  });

  it("names a silence of the whole log once", async () => {
    const facts = await factsOf(
      textOf(
        healthy(13)
          .entries()
          .filter(({ at }) => at < 1000 || at > 1900),
      ),
    );
    expect([...facts.sequence, ...facts.elsewhere].map(({ kind }) => kind)).toEqual(["silence"]);
  });
});

it("counts every entry once, in any text", async () => {
  const pieces = fc.constantFrom(
    "2026-01-05 10:00:0",
    "Jan  5 10:00:1",
    "7",
    " ",
    "\t",
    "ERROR ",
    "at ",
    "x",
    "{}",
    "a=b ",
    "\n",
    "\n",
    "Caused by: a.BError",
  );
  await fc.assert(
    fc.asyncProperty(fc.array(pieces, { maxLength: 200, size: "max" }), async (parts) => {
      const { source, patterns, timeline } = await factsOf(`start\n${parts.join("")}`);
      expect(patterns.reduce((total, { count }) => total + count, 0)).toBe(source.entryCount);
      expect(timeline.reduce((total, { entries }) => total + entries, 0)).toBe(source.entryCount);
    }),
  );
});
