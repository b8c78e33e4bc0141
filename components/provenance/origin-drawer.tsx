import { Drawer } from "@/components/ui/drawer";
import { Loaded } from "@/components/ui/states";
import { useUrlState } from "@/components/ui/use-url-state";
import { OriginStory } from "./origin-story";
import { showOrigin, useOrigin } from "./use-origin";

/** "How this was made", for the subject that the address names. */
export function OriginDrawer() {
  const subject = useUrlState()[0].get("made");
  return subject && <Opened subject={subject} />;
}

function Opened({ subject }: { subject: string }) {
  const origin = useOrigin(subject);
  const named = origin.data?.subject;
  return (
    <Drawer
      title="How this was made"
      description={named ? `${named.noun}: ${named.label}` : "The calls and edits behind it"}
      onClose={() => showOrigin(null)}
    >
      <Loaded what="how this was made" query={origin}>
        {(its) => <OriginStory origin={its} />}
      </Loaded>
    </Drawer>
  );
}
