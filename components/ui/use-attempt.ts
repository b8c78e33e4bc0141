import { useMutation } from "@tanstack/react-query";

/** Does one thing at a time, and keeps the reason if it is refused. `then` is skipped if the caller has gone. */
export function useAttempt() {
  const { mutate, isPending, error } = useMutation({
    mutationFn: async (work: () => unknown) => work(),
    networkMode: "always",
  });
  return {
    attempt: (work: () => unknown, then?: () => void) => isPending || mutate(work, { onSuccess: then }),
    pending: isPending,
    refusal: error?.message,
  };
}
