import { StoreError } from "../runtime/ports";

/** For `.catch`: tells the runtime that the fault is the database's and not the run's. */
export function asStoreError(cause: unknown): never {
  throw new StoreError("The database could not be read or written.", { cause });
}
