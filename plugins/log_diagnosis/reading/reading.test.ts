import fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, it } from "vitest";
import { factsOf, fileOf, scene, textOf } from "../testing/logs";
import { eachLine, MAX_LINE_LENGTH, MAX_MEGABYTES } from "./lines";
import { readLog } from "./log";
import { quote } from "./secrets";

function linesOf(content) {
  const lines = [];
  eachLine(fileOf(content), (text) => lines.push(text));
  return lines;
}
const summary = async (text: string) =>
  (await factsOf(text)).patterns.map(({ level, count, template }) => `${count} ${level} ${template}`);

describe("lines", () => {
  it.each(["utf8", "win1252"])("are read as %s though the first accent comes after megabytes", (encoding) => {
    const last = "ERROR café fermé: l’accès a été refusé";
    const log = `${"INFO the request was served in time\n".repeat(150_000)}${last}`;
    expect(linesOf(iconv.encode(log, encoding)).at(-1)).toEqual(last);
  });

  it("are those that were written, in any encoding and with any ending, across chunks", () => {
    const line = fc
      .tuple(fc.constantFrom("", "ok ", "café ", "连接失败", "🙂"), fc.nat(6000))
      .map(([text, times]) => text.repeat(times));
    const encoding = fc.constantFrom(["utf8", false], ["utf8", true], ["utf16le", true], ["utf16be", true]);
    fc.assert(
      fc.property(
        fc.array(line, { maxLength: 12 }),
        fc.constantFrom("\n", "\r\n", "\r"),
        encoding,
        fc.boolean(),
        (middle, ending, [name, addBOM], ends) => {
          const lines = ["first line 上", ...middle, "last"];
          expect(linesOf(iconv.encode(lines.join(ending) + (ends ? ending : ""), name, { addBOM }))).toEqual(
            lines,
          );
        },
      ),
      { numRuns: 40 },
    );
  });

  it("keep their numbers past a progress bar, a huge line and a hole", () => {
    expect(linesOf(`${"\0".repeat(5000)}10%\r90%\n${"x".repeat(300_000)}\nlast`)).toEqual([
      "10%\r90%",
      "x".repeat(MAX_LINE_LENGTH),
      "last",
    ]);
  });

  it.each([
    ["nothing but blanks", Buffer.from(" \n\n"), /app.log is empty/],
    ["no bytes", Buffer.alloc(0), /app.log is empty/],
    [
      "an archive",
      Buffer.from("1f8b08000000000000034b4c4a0600c2412435030000", "hex"),
      /app.log is a binary file/,
    ],
    ["too many bytes", new Uint8Array(MAX_MEGABYTES * 2 ** 20 + 1), /app.log is over the limit of 250 MB/],
  ])("are refused in %s", (_, bytes, message) => {
    expect(() => readLog({ name: "app.log", bytes })).toThrow(message);
  });
});

describe("a line's time, level and message", () => {
  it.each([
    ["2026-03-04T05:06:07.089+05:30 WARN low disk", "2026-03-04 05:06:07.089 +05:30", "warning low disk"],
    ["2026/03/04 05:06:07 [crit] 12#12: no socket", "2026-03-04 05:06:07", "fatal <*>#<*>: no socket"],
    [
      '10.0.0.1 - - [04/Mar/2026:05:06:07 -0700] "GET /a/12?b=c HTTP/1.1" 502 0 "-" "x"',
      "2026-03-04 05:06:07 -07:00",
      "error GET /a/<*> (HTTP 502)",
    ],
    [
      '10.0.0.1 - - [04/Mar/2026:05:06:07 +0000] "GET /ERROR HTTP/1.1" 200 0',
      "2026-03-04 05:06:07 UTC",
      "info GET /ERROR (HTTP 200)",
    ],
    ["[Wed Mar 04 05:06:07.5 2026] [core:error] no file", "2026-03-04 05:06:07.500", "error [core:] no file"],
    [
      "Mar  4 05:06:07 db kernel: Out of memory: Killed process 9",
      "Mar 4 05:06:07",
      "fatal db kernel: Out of memory: Killed process <*>",
    ],
    ["<11>Mar  4 05:06:07 db app: gone", "Mar 4 05:06:07", "error <<*>> db app: gone"],
    ["E0304 05:06:07.000001 1 a.go:2] gone", "Mar 4 05:06:07", "error <*> a.go:<*>] gone"],
    [
      "2026-03-04 05:06:07 UTC [9] LOG:  statement failed",
      "2026-03-04 05:06:07 UTC",
      "info [<*>] statement failed",
    ],
    [
      "2026-03-04 05:06:07 UTC [9] FATAL:  too many clients",
      "2026-03-04 05:06:07 UTC",
      "fatal [<*>] too many clients",
    ],
    ["Mar 04, 2026 12:06:07 AM SEVERE: gone", "2026-03-04 00:06:07", "error gone"],
    ["14/03/2026 05:06:07 ok", "2026-03-14 05:06:07", "info ok"],
    ["1772600767089 ok", "2026-03-04 05:06:07.089 UTC", "info ok"],
    [
      '{"ts":1772600767.5,"level":"error","msg":"a","error":"b"}',
      "2026-03-04 05:06:07.500 UTC",
      "error a: b",
    ],
    [
      '{"time":"2026-03-04T05:06:07Z","level":"info","msg":"done","status":503}',
      "2026-03-04 05:06:07 UTC",
      "error done (HTTP 503)",
    ],
    ['time="2026-03-04 05:06:07" level=warning msg="a b"', "2026-03-04 05:06:07", "warning a b"],
    ["2026-03-04T05:06:07Z stderr F ERROR gone", "2026-03-04 05:06:07 UTC", "error gone"],
    ["ERROR:root:gone", null, "error root:gone"],
    ["Unpacking libgpg-error0, 0 failed, error=nil", null, "info Unpacking <*>, <*> failed, error=nil"],
    ["I could not say", null, "error I could not say"],
  ])("are read from %s", async (line, time, rest) => {
    const [{ first, level, template }] = (await factsOf(line)).patterns;
    expect([first.time, `${level} ${template}`]).toEqual([time, rest]);
  });

  it("give the distance between two stamps, over midnight, month's end and new year", () => {
    const formats = fc.constantFrom(
      "iso",
      "log4j",
      "syslog",
      "glog",
      "epoch",
      "timeOnly",
      "json",
      "logfmt",
      "docker",
    );
    fc.assert(
      fc.property(
        formats,
        fc.integer({ min: -3000, max: 3000 }),
        fc.constantFrom(0, 31, 120),
        fc.nat(40_000),
        (format, second, day, apart) => {
          const at = day * 86_400 + second;
          const log = readLog(
            fileOf(
              textOf(
                [at, at + apart].map((at) => ({ at, level: "INFO", message: "ok" })),
                format,
              ),
            ),
          );
          expect([log.timed, log.time(1) - log.time(0)]).toEqual([true, apart * 1000]);
        },
      ),
    );
  });

  it.each([
    ["Feb 28 23:00:00 a\nMar  1 00:00:00 b", 1, /no year/],
    ["Feb 28 23:00:00 a\nFeb 29 12:00:00 b\nMar  1 00:00:00 c", 25, /no year/],
    ["12/03/2026 23:00:00 a\n13/03/2026 01:00:00 b", 2, /^$/],
    ["03/04/2026 23:00:00 a\n03/05/2026 01:00:00 b", 2, /month first/],
    ["2026-10-25T02:30:00+02:00 a\n2026-10-25T02:30:00+01:00 b", 1, /given in \+02:00/],
  ])("span the right hours in %j, and say what was assumed", (text, hours, note) => {
    const log = readLog(fileOf(text));
    expect(log.time(log.size - 1) - log.time(0)).toBe(hours * 3_600_000);
    expect(log.assumptions.join()).toMatch(note);
  });
});

describe("entries", () => {
  it("take in a Python traceback, and are told apart by its exception", async () => {
    const entry = (last) =>
      `2026-03-04 05:06:07 ERROR failed\nTraceback (most recent call last):\n  File "a.py", line 3, in f\n    raise error\n${last}\n`;
    expect(
      await summary(entry("KeyError: 'a'") + entry("KeyError: 'b'") + entry("db.OperationalError: gone")),
    ).toEqual(["2 error failed (KeyError)", "1 error failed (OperationalError)"]);
  });

  it("do not hide a crash that has no timestamp", async () => {
    const text =
      "2026-03-04 05:06:07 INFO ok\npanic: nil map\n\ngoroutine 1 [running]:\nmain.main()\n\t/a.go:3\n2026-03-04 05:06:09 INFO ok";
    expect(await summary(text)).toEqual(["2 info ok", "1 fatal nil map"]);
  });
});

describe("patterns", () => {
  it("mask a word that takes many values, but keep two errors that differ by a word apart", async () => {
    const log = scene(1);
    log.every(0, 50, 1, "INFO", "login by user=@ accepted");
    log.every(50, 60, 1, "ERROR", "cannot reach redis");
    log.once(60, "ERROR", "cannot reach postgres");
    expect(await summary(textOf(log.entries()))).toEqual([
      "50 info login by user=<*> accepted",
      "10 error cannot reach redis",
      "1 error cannot reach postgres",
    ]);
  });

  it("are the same however an accent is composed", async () => {
    expect(await summary(`ERROR café\n${"ERROR café".normalize("NFD")}`)).toEqual(["2 error café"]);
  });

  it("are bounded when every line differs, and leave room for a late error", async () => {
    const word = (n: number) => n.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[digit]);
    const lines = Array.from({ length: 30_000 }, (_, n) => `${word(n)} ${word(n * 7)}`);
    const { patterns, lead, assumptions } = await factsOf(`${lines.join("\n")}\nERROR gone`);
    expect(patterns.length).toBeLessThan(2_010);
    expect(lead.at.line).toBe(30_001);
    expect(assumptions.join()).toContain("too varied to group");
  });
});

describe("secrets", () => {
  it.each([
    ["DB_PASSWORD=opensesame retry=2", "DB_PASSWORD=[masked] retry=2"],
    ['{"client_secret": "open \\" sesame","a":1}', '{"client_secret": [masked],"a":1}'],
    ['{"log":"{\\"token\\":\\"opensesame\\"}"}', '{"log":"{\\"token\\":[masked]}"}'],
    ["GET /a?api_key=opensesame&b=1", "GET /a?api_key=[masked]&b=1"],
    ["Authorization: Basic b3BlbjpzZXNhbWU=", "Authorization: [masked]"],
    ["sent Bearer opensesame twice", "sent Bearer [masked] twice"],
    ["dial postgres://app:open@sesame@db/shop", "dial postgres://app:[masked]@db/shop"],
    ["ran mysql --password opensesame -v", "ran mysql --password [masked] -v"],
    ["ALTER ROLE a PASSWORD 'open sesame'", "ALTER ROLE a PASSWORD [masked]"],
    ["password=\x1b[1mopensesame\x1b[0m", "password=[masked]"],
    [`key ghp_${"x".repeat(30)} refused`, "key [masked] refused"],
    [
      "Failed password for root; task-runner-for-the-night; tokens=5",
      "Failed password for root; task-runner-for-the-night; tokens=5",
    ],
  ])("in %s are masked, in quotes and in patterns", async (line, masked) => {
    expect(quote(line)).toBe(masked);
    expect(JSON.stringify(await factsOf(line))).not.toContain("sesame");
  });
});
