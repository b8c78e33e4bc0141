import type { Compute } from "./task";

/** The file that the input's `file` field names. */
export interface Source {
  name: string;
  sha256: string;
  bytes: Uint8Array;
}

export interface WorkspaceReader {
  /** The file's text, or undefined if it has not been written. */
  read(path: string): Promise<string | undefined>;
}

/** Files whose paths the plugin declares as documents are published; any others stay private to the run. */
export interface Workspace extends WorkspaceReader {
  /** Writes commit together with the tool's result, and are dropped if the call fails. */
  write(path: string, text: string): void;
}

export interface SourceContext {
  source(): Promise<Source>;
  compute: Compute;
}

export interface ReadContext<Input> extends SourceContext {
  input: Input;
  workspace: WorkspaceReader;
}
