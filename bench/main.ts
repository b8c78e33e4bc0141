import { availableParallelism, cpus } from "node:os";
import path from "node:path";
import { Argument, program } from "commander";
import { z } from "zod";
import { ensureEmbedder } from "@/plugins/feedbacklens/embedding/fetch";
import { corrections } from "./corrections";
import { edits } from "./edits";
import { inspector } from "./inspector";
import { manyRuns } from "./many-runs";
import { kinds, sentiment, themes } from "./quality";
import { LOAD_PARTS, load } from "./runtime/load";
import { peers } from "./runtime/peers";
import { scale } from "./scale";
import { speed } from "./speed";

const PARTS = { themes, kinds, sentiment, corrections, speed, scale, edits, inspector, runs: manyRuns };
const QUALITY = ["themes", "kinds", "sentiment"];

// npm moves to the checkout, but paths on the command line mean where the user is.
const userPath = (given: string) => path.resolve(process.env.INIT_CWD ?? ".", given);
const positive = (text: string) => z.coerce.number().positive().parse(text);
const count = (text: string) => z.coerce.number().int().positive().parse(text);

const printMachine = () =>
  console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}\n`);

program.name("npm run bench --").enablePositionalOptions();

program
  .command("peers")
  .description("a turn's cost in RunLens and in other runtimes, side by side")
  .argument("<harness>", "the peer harness's folder", userPath)
  .option("--node <path>", "a Node 22 for the harness, if this is not one", userPath)
  .option("--rounds <number>", "of each measurement", count)
  .action(async (folder: string, options) => {
    printMachine();
    await peers({ folder, ...options });
  });

program
  .command("load")
  .description("real servers and workers with many runs, many views, or nothing to do")
  .addArgument(new Argument("[parts...]", "all, if left out").choices(Object.keys(LOAD_PARTS)))
  .option("--scale <share>", "of each part's size, such as 0.1 for a quick try", positive, 1)
  .action(async (parts: string[], { scale }) => {
    printMachine();
    await load(parts, scale);
  });

program
  .argument("<folder>", "holds the files that docs/feedbacklens-benchmarks.md lists", userPath)
  .addArgument(new Argument("[parts...]", "all, if left out").choices(["quality", ...Object.keys(PARTS)]))
  .option("--python <path>", "a Python that has bertopic", (given) =>
    /[\\/]/.test(given) ? userPath(given) : given,
  )
  .option("--rows <number>", "take so many rows of each set, for a quick try", count)
  .option("--sizes <list>", "the rows of the files for scale and edits", (list) => list.split(",").map(count))
  .action(async (folder: string, named: string[], options) => {
    // Downloads are no part of any time.
    for (const family of ["english", "multilingual"] as const) {
      const model = await ensureEmbedder(family);
      if ("unavailable" in model) console.log(`**Measuring the lexical method.** ${model.unavailable}\n`);
    }
    printMachine();
    const wanted = named.flatMap((part) => (part === "quality" ? QUALITY : part));
    for (const [name, measure] of Object.entries(PARTS)) {
      if (wanted.length === 0 || wanted.includes(name)) await measure({ folder, ...options });
    }
  });

await program.parseAsync();
