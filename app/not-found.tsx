import { SearchX } from "lucide-react";
import type { Metadata } from "next";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";

export const metadata: Metadata = { title: "Page not found" };

export default function NotFound() {
  return (
    <main className="grid min-h-dvh place-items-center">
      <EmptyState
        icon={SearchX}
        heading="h1"
        title="There is no page here"
        action={<ButtonLink href="/runs">Go to runs</ButtonLink>}
      >
        The address may be mistyped or cut short.
      </EmptyState>
    </main>
  );
}
