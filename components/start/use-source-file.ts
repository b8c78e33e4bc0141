import { useMutation } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { postJson } from "@/components/api/client";
import { upload } from "@/components/api/upload";
import { formatBytes } from "@/components/ui/format";
import type { FileInfo } from "@/server/workbench/api";

type ChosenFile = Pick<FileInfo, "id" | "name"> & { size?: number };
export type SourceFile = ReturnType<typeof useSourceFile>;

/** The file that a run will read: one that the user uploads, a plugin's sample, or an earlier run's. */
export function useSourceFile(maxBytes: number, earlier: ChosenFile | undefined) {
  const [kept, setKept] = useState(earlier);
  const [progress, setProgress] = useState(0);
  const sending = useRef<AbortController>(null);
  const mutation = useMutation({
    async mutationFn(source: File | { sampleOf: string }) {
      sending.current?.abort();
      sending.current = new AbortController();
      setProgress(0);
      setKept(undefined);
      if (!(source instanceof File)) return postJson<FileInfo>(`/api/plugins/${source.sampleOf}/sample`);
      if (source.size > maxBytes) {
        throw new Error(
          `${source.name} is ${formatBytes(source.size)}, over the limit of ${formatBytes(maxBytes)}. Split it, or export less.`,
        );
      }
      return upload(source, setProgress, sending.current.signal);
    },
  });
  const { variables: source } = mutation;
  return {
    file: mutation.data ?? kept,
    error: mutation.error,
    pending: mutation.isPending
      ? { name: source instanceof File ? source.name : "the sample", progress }
      : null,
    choose: mutation.mutate,
    clear() {
      sending.current?.abort();
      setKept(undefined);
      mutation.reset();
    },
  };
}
