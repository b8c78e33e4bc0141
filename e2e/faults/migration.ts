import { once } from "node:events";
import { readdirSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { Blow } from "./faults";
import { JOBS } from "./jobs";
import { Load } from "./load";
import type { Member } from "./member";

const CHANGES_SCHEMA = /(create|alter) table/i;
const PATIENCE_MS = 120_000;

/** Starts two servers on a new database, lets them reach it in the same instant, and then uses it. */
export async function migrateTogether(blow: Blow, { killsOne }: { killsOne: boolean }): Promise<boolean> {
  const { installation, random, migrations } = blow;
  const { database } = installation;
  const faults: string[] = [];
  const name = `new_${migrations.push(faults)}`;
  await database.query("postgres", `CREATE DATABASE ${name}`);
  const servers = await Promise.all(
    ["a", "b"].map((each) => installation.newMember(name + each, "serve", name)),
  );
  const known = readdirSync("prisma/migrations").filter((entry) => /^\d/.test(entry));

  // The queue's migrations follow ours, so the kill may fall in either.
  let changesLeft = killsOne ? random.between(2, known.length + 4) : Number.POSITIVE_INFINITY;
  let killed: Member | undefined;
  for (const server of servers) {
    server.options.proxy.on("request", (text) => {
      if (!CHANGES_SCHEMA.test(text) || --changesLeft !== 0) return;
      killed = server;
      void server.end("SIGKILL");
    });
  }
  const resumes = servers.map(({ options }) => options.proxy.silence());
  const connected = Promise.all(servers.map(({ options }) => once(options.proxy, "connection")));
  const started = Promise.all(servers.map((server) => server.start()));
  const met = await Promise.race([connected.then(() => true), started.then(() => false)]);
  for (const resume of resumes) resume();
  await started;

  const survivors = servers.filter((server) => server !== killed);
  faults.push(...survivors.flatMap(({ isReady, process }) => (isReady ? [] : `${process} did not start`)));
  if (faults.length === 0) faults.push(...(await faultsInUse(blow, name, survivors, known)));
  await Promise.all(servers.map((server) => server.retire()));
  await database.query("postgres", `DROP DATABASE ${name} WITH (FORCE)`);
  return killsOne ? killed !== undefined : met;
}

async function faultsInUse(
  { installation, random, signal }: Blow,
  name: string,
  servers: Member[],
  known: string[],
) {
  const faults: string[] = [];
  const rows = await installation.database.query(
    name,
    "SELECT migration_name FROM runlens._prisma_migrations",
  );
  const applied = z.array(z.object({ migration_name: z.string() })).parse(rows);
  if (!isDeepStrictEqual(applied.map((row) => row.migration_name).sort(), known.toSorted()))
    faults.push(`${name} has not had each migration once`);

  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  const load = new Load(
    installation.clientOf(servers, AbortSignal.any([signal, patience.signal])),
    [],
    random,
  );
  for (const job of JOBS.filter((each) => each.name === "outline")) load.arrive(job);
  await Promise.all(load.underWay);
  clearTimeout(timer);
  for (const { trouble, streamed } of load.visits) {
    if (trouble || streamed.at(-1)?.type !== "run.succeeded")
      faults.push(`A run on ${name} ${trouble ?? "did not succeed"}`);
  }
  return faults;
}
