import { ScrollRegion } from "./scroll-region";

/** Lines to be copied into a file or a terminal. */
export function CodeBlock({ label, children }: { label: string; children: string }) {
  return (
    <ScrollRegion label={label} className="rounded-md bg-subtle p-3">
      <pre className="text-xs">{children}</pre>
    </ScrollRegion>
  );
}
