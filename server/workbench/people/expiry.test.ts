import { expect, it, onTestFinished, vi } from "vitest";
import { keyOf } from "@/e2e/testing/accounts";
import { blankDatabaseIn } from "@/e2e/testing/blank-database";
import { scratchFolder } from "@/e2e/testing/server";
import { createStore } from "../../store";
import { openDatabase } from "../../store/database";
import { ensureOwner } from "../access";
import { Accounts } from "./accounts";
import { Invitations } from "./invitations";
import { OwnerKey } from "./owner";
import { Sessions } from "./sessions";
import { limitTries } from "./tries";

it("ends a lock-out, links and sessions, each in its time", async () => {
  const home = scratchFolder();
  const store = createStore(await openDatabase({ folder: blankDatabaseIn(home) }));
  onTestFinished(() => {
    vi.useRealTimers();
    return store.db.close();
  });
  await ensureOwner(store);
  const owner = { userId: "owner", projectId: "default" };
  const ownerKey = new OwnerKey("a token", home);
  const sessions = new Sessions(store, ownerKey);
  const [accounts, invitations] = [new Accounts({ store, ownerKey, sessions }), new Invitations(store)];

  const printed = ownerKey.issue("link");
  const headers = new Headers({ cookie: (await accounts.signInByLink(printed))[0].split(";")[0] });
  const reset = keyOf((await accounts.offerReset(owner, "owner", "http://host")).link);
  const invitation = keyOf(
    (await invitations.create(owner, { role: "member", label: "" }, "http://host")).link,
  );
  await expect(
    invitations.create({ ...owner, tokenId: "leaked" }, { role: "admin", label: "" }, "http://host"),
  ).rejects.toMatchObject({ status: 403 });
  const guess = () => limitTries(store.prisma, "a@example.com", async () => false);
  for (let tries = 0; tries < 10; tries++) await guess();
  expect(await new Sessions(store, new OwnerKey("a new token", home)).person(headers)).toBeUndefined();

  const start = Date.now();
  async function inForceAfter(hours: number) {
    vi.setSystemTime(start + hours * 3_600_000);
    const states = {
      lockOut: await guess().catch(() => true),
      printed: ownerKey.accepts("link", printed),
      reset: await accounts.resetFor(reset),
      invitation: await invitations.offer(invitation),
      session: await sessions.person(headers),
    };
    return Object.keys(states).filter((name) => states[name]);
  }
  expect(await inForceAfter(0.2)).toEqual(["lockOut", "printed", "reset", "invitation", "session"]);
  expect(await inForceAfter(23)).toEqual(["printed", "reset", "invitation", "session"]);
  expect(await inForceAfter(25)).toEqual(["invitation", "session"]);
  expect(await inForceAfter(7 * 24 + 1)).toEqual(["session"]);
  expect(await inForceAfter(30 * 24 + 1)).toEqual([]);
});
