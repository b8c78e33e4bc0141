import { useQuery } from "@tanstack/react-query";
import { ArrowRight, ListPlus } from "lucide-react";
import { createContext, type ReactNode, use, useState } from "react";
import { getJson, post, runPath } from "@/components/api/client";
import { useMay } from "@/components/projects/current-project";
import { Button, ButtonLink } from "@/components/ui/button";
import { Modal } from "@/components/ui/modal";
import type { Manifest } from "@/server/workbench/api";
import type { WorkItemList } from "@/server/workbench/shapes/delivery";
import { RequirementDialog } from "./requirement-dialog";
import { SetUp } from "./set-up";
import { requirementHref } from "./words";

const Items = createContext<(WorkItemList & { runId: string; refetch(): Promise<unknown> }) | null>(null);

/** Lets whatever is inside it offer a requirement for each work item of these documents. */
export function WorkItems(props: {
  runId: string;
  manifest: Manifest;
  hasAny: boolean;
  children: ReactNode;
}) {
  const { runId, manifest, hasAny, children } = props;
  const { data, refetch } = useQuery({
    queryKey: ["work items", runId, manifest.revision, manifest.review?.state],
    queryFn: () => getJson<WorkItemList>(runPath(runId, "items")),
    enabled: hasAny,
  });
  // A requirement is made from the approved revision, which must be the one on the screen.
  const items = data?.items.filter(({ requirement }) => requirement || data.revision === manifest.revision);
  return <Items value={data && items ? { ...data, items, runId, refetch } : null}>{children}</Items>;
}

/** What a plugin's view puts beside one of its `workItems`. */
export function MakeRequirement({ itemId }: { itemId: string }) {
  const list = use(Items);
  const mayMake = useMay("contribute");
  const [isOpen, setOpen] = useState(false);
  const [isMade, setMade] = useState(false);
  const item = list?.items.find(({ id }) => id === itemId);
  if (!list || !item) return null;
  if (item.requirement)
    return (
      // It takes the place of the button that was pressed, and so the keyboard's.
      <ButtonLink
        href={requirementHref(item.requirement.id)}
        ref={isMade ? focus : undefined}
        className="print:hidden"
      >
        Requirement #{item.requirement.number}
        <ArrowRight aria-hidden className="text-ink-faint" />
      </ButtonLink>
    );
  if (!mayMake) return null;
  const modal = { title: "Make a requirement", onClose: () => setOpen(false) };
  return (
    <>
      <Button aria-haspopup="dialog" className="print:hidden" onClick={() => setOpen(true)}>
        <ListPlus aria-hidden className="text-accent" />
        Make a requirement
      </Button>
      {isOpen &&
        (list.repositories.length === 0 ? (
          <Modal
            wide
            {...modal}
            description="A requirement needs a repository, and this project has none yet."
          >
            <SetUp repositories={[]} />
          </Modal>
        ) : (
          <RequirementDialog
            {...modal}
            description="It keeps this item’s quotes as its evidence."
            action="Make the requirement"
            from={item}
            repositories={list.repositories}
            save={(fields) =>
              post(runPath(list.runId, "items", itemId, "requirement"), fields)
                .then(() => setMade(true))
                .finally(list.refetch)
            }
          />
        ))}
    </>
  );
}

function focus(link: HTMLElement | null) {
  link?.focus();
}
