import { NoSuchRun } from "@/components/runs/no-such-run";

export default function RunNotFound() {
  return (
    <>
      <title>Run not found · RunLens</title>
      <NoSuchRun />
    </>
  );
}
