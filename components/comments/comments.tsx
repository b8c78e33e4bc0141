import { use } from "react";
import { useMay } from "@/components/projects/current-project";
import { CommentButton } from "./comment-button";
import { DiscussionContext } from "./discussion";

/** What a plugin's view puts beside one of its `parts`. */
export function Comments({ subject, label }: { subject: string; label: string }) {
  const discussion = use(DiscussionContext);
  const mayWrite = useMay("contribute");
  const thread = discussion?.threads.data?.threads.find((each) => each.subject === subject);
  if (!discussion || !(thread || mayWrite)) return null;
  return (
    <CommentButton
      thread={thread}
      label={label}
      onClick={(event) => {
        // A view may put it in a row that opens something else.
        event.stopPropagation();
        discussion.open({ subject, label });
      }}
    />
  );
}
