import { ButtonLink } from "@/components/ui/button";
import { Entrance } from "./entrance";

export function SpentLink({ ask }: { ask: string }) {
  return (
    <Entrance
      title="This link is no longer valid"
      lead={`It has been used or withdrawn, has expired, or was cut short. Ask ${ask} for a new one.`}
    >
      <ButtonLink href="/" className="w-full">
        Go to RunLens
      </ButtonLink>
    </Entrance>
  );
}
