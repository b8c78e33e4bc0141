"use client";
import { useQuery } from "@tanstack/react-query";
import { TriangleAlert } from "lucide-react";
import { getJson } from "@/components/api/client";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";

export default function PageError({ retry }: { retry(): void }) {
  // Next keeps a server's error from the browser, so the cause has to be asked for.
  const health = useQuery({
    queryKey: ["health"],
    queryFn: () => getJson("/api/health"),
    retry: false,
    gcTime: 0,
  });
  return (
    <main className="grid min-h-dvh place-items-center">
      <EmptyState
        icon={TriangleAlert}
        heading="h1"
        title="This page could not be shown"
        action={<Button onClick={retry}>Try again</Button>}
      >
        {health.error
          ? `${health.error.message} Try again shortly.`
          : "Your runs and documents are not affected. If it happens again, the browser’s console or the server’s log has the cause."}
      </EmptyState>
    </main>
  );
}
