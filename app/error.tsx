"use client";
import { TriangleAlert } from "lucide-react";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";

export default function PageError({ retry }: { retry(): void }) {
  return (
    <main className="grid min-h-dvh place-items-center">
      <EmptyState
        icon={TriangleAlert}
        heading="h1"
        title="This page could not be shown"
        action={<Button onClick={retry}>Try again</Button>}
      >
        Your runs and documents are not affected. If it happens again, the browser’s console or the server’s
        log has the cause.
      </EmptyState>
    </main>
  );
}
