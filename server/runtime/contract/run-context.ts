import type { Compute } from "./task";

/** The file that the input's `file` field names. */
export interface Source {
  name: string;
  sha256: string;
  /** In shared memory, so a task gets them without a copy. Never write to them. */
  bytes: Uint8Array;
}

export interface WorkspaceReader {
  /** The file's text, or undefined if it has not been written. */
  read(path: string): Promise<string | undefined>;
  /** As `Source.bytes`: shared, and not to be written to. A file that was read lately is not fetched again. */
  readBytes(path: string): Promise<Uint8Array | undefined>;
}

/** Files whose paths the plugin declares as documents are published; any others stay private to the run. */
export interface Workspace extends WorkspaceReader {
  /** Writes commit together with the tool's result, and are dropped if the call fails. */
  write(path: string, content: string | Uint8Array): void;
}

export interface SourceContext {
  source(): Promise<Source>;
  compute: Compute;
}

export interface ReadContext<Input> extends SourceContext {
  input: Input;
  workspace: WorkspaceReader;
}
