import { randomUUID } from "node:crypto";
import { appendFileSync } from "node:fs";
import path from "node:path";
import { Client } from "./client";
import { Database } from "./database";
import { Doubles } from "./doubles";
import { Member, type MemberOptions } from "./member";
import { DatabaseProxy } from "./proxy";
import type { Random } from "./random";

const MAIN_DATABASE = "postgres";

/** Two servers and two workers on one Postgres, with the doubles that they call. */
export class Installation {
  readonly database: Database;
  readonly doubles: Doubles;
  readonly members: Member[] = [];
  readonly client: Client;
  readonly misconduct: string[] = [];
  processesStarted = 0;
  private readonly token = randomUUID();
  private readonly everyMember: Member[] = [];
  private isRemoved = false;

  constructor(
    private readonly options: { folder: string; diskMegabytes: number; random: Random; signal: AbortSignal },
  ) {
    this.database = new Database(options.diskMegabytes, path.join(options.folder, "postgres.log"));
    this.doubles = new Doubles(options.random.of("doubles"));
    this.client = this.clientOf(this.members, options.signal);
  }

  async start(): Promise<void> {
    await Promise.all([this.database.start(), this.doubles.start()]);
    for (const command of ["serve", "worker"] as const)
      for (const number of [1, 2]) this.members.push(await this.newMember(`${command}-${number}`, command));
    await Promise.all(this.members.map((member) => member.revive()));
  }

  async newMember(
    name: string,
    command: MemberOptions["command"],
    database = MAIN_DATABASE,
  ): Promise<Member> {
    if (this.isRemoved) throw new Error("The fault run is over.");
    const proxy = await new DatabaseProxy(this.database.socket).open();
    const member = new Member({
      name,
      command,
      folder: this.options.folder,
      proxy,
      env: (process) => {
        this.processesStarted += 1;
        return {
          ...this.doubles.envFor(process),
          DATABASE_URL: this.database.urlThrough(proxy.port, database),
          RUNLENS_TOKEN: this.token,
          RUNLENS_EMBEDDER: "off",
          NEXT_TELEMETRY_DISABLED: "1",
          CHECKPOINT_DISABLE: "1",
        };
      },
      onMisconduct: (what) => this.misconduct.push(what),
    });
    this.everyMember.push(member);
    return member;
  }

  clientOf(members: readonly Member[], signal: AbortSignal): Client {
    const urls = () => members.flatMap(({ url }) => url ?? []);
    const log = (line: string) =>
      appendFileSync(path.join(this.options.folder, "retries.log"), `${new Date().toISOString()} ${line}\n`);
    return new Client({ log, urls, token: this.token, random: this.options.random.of("balancer"), signal });
  }

  async remove(): Promise<void> {
    this.isRemoved = true;
    await Promise.all(this.everyMember.map((member) => member.retire()));
    this.doubles.stop();
    await this.database.remove();
  }
}
