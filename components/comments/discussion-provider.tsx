import { type ReactNode, useState } from "react";
import { Drawer } from "@/components/ui/drawer";
import { Loaded } from "@/components/ui/states";
import type { ThreadList } from "@/server/workbench/shapes/comments";
import { type Discussion, DiscussionContext, type Topic } from "./discussion";
import { ThreadView } from "./thread-view";

type Opened = Topic & { revision: number };

/** Holds the open thread above the documents, so that it outlasts a new revision of them. */
export function DiscussionProvider({
  hasDraft,
  children,
  ...shared
}: Pick<Discussion, "runId" | "revision" | "threads"> & { hasDraft: boolean; children: ReactNode }) {
  const [opened, setOpened] = useState<Opened>();
  const [unsent] = useState(() => new Map<string, string>());
  const discussion = {
    ...shared,
    unsent,
    open: (topic: Topic) => setOpened({ ...topic, revision: shared.revision }),
  };
  return (
    <DiscussionContext value={hasDraft ? discussion : null}>
      {children}
      {opened && <ThreadDrawer discussion={discussion} topic={opened} onClose={() => setOpened(undefined)} />}
    </DiscussionContext>
  );
}

function ThreadDrawer({
  discussion,
  topic,
  onClose,
}: {
  discussion: Discussion;
  topic: Opened;
  onClose(): void;
}) {
  const { threads } = discussion;
  const [subject, setSubject] = useState<string>();
  const found = threads.data && subjectOf(topic, threads.data);
  if (found && !subject) setSubject(found);
  return (
    <Drawer title="Comments" description={`On “${topic.label}”`} onClose={onClose}>
      <Loaded what="the comments" query={threads}>
        {(list) => (
          <ThreadView
            discussion={discussion}
            topic={topic}
            thread={list.threads.find((thread) => thread.subject === subject)}
            onSent={setSubject}
          />
        )}
      </Loaded>
    </Drawer>
  );
}

function subjectOf(topic: Opened, { revision, threads }: ThreadList): string | undefined {
  if ("subject" in topic) return topic.subject;
  const { document, fromLine } = topic.passage;
  const isOnIt = (thread: (typeof threads)[number]) =>
    thread.document === document && thread.line === fromLine;
  return revision === topic.revision ? threads.find(isOnIt)?.subject : undefined;
}
