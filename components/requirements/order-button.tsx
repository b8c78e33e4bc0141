import { useQueryClient } from "@tanstack/react-query";
import type { ComponentProps } from "react";
import { post } from "@/components/api/client";
import { Button } from "@/components/ui/button";
import { useAttempt } from "@/components/ui/use-attempt";

/** Posts to `path`, and then reads the page again. It belongs in a row that wraps, where a refusal takes a line. */
export function OrderButton({ path, ...button }: { path: string } & ComponentProps<typeof Button>) {
  const client = useQueryClient();
  const { attempt, pending, refusal } = useAttempt();
  const send = () => post(path).finally(() => client.invalidateQueries({ queryKey: ["requirement"] }));
  return (
    <>
      <Button {...button} aria-disabled={pending} onClick={() => attempt(send)} />
      {refusal && (
        <p role="alert" className="order-last w-full text-danger">
          {refusal}
        </p>
      )}
    </>
  );
}
