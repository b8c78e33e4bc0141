import { SearchX } from "lucide-react";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";

export function NoSuchRequirement() {
  return (
    <>
      <title>Requirement not found · RunLens</title>
      <EmptyState
        icon={SearchX}
        heading="h1"
        title="There is no such requirement"
        action={<ButtonLink href="/requirements">Go to requirements</ButtonLink>}
      >
        It may have been deleted, or be in a project that you are not a member of. Or the link is cut short.
      </EmptyState>
    </>
  );
}
