import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

setFlagsFromString("--expose-gc");
const collect: () => void = runInNewContext("gc");

/**
 * For after letting go of a lot of memory. V8 does not count shared memory toward its next collection,
 * and an idle thread never collects, so hundreds of megabytes could otherwise stay in use.
 */
export function collectGarbageSoon(): void {
  setTimeout(collect, 0).unref();
}
