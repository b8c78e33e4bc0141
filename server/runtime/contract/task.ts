/**
 * CPU-heavy work that runs in a worker thread. Its argument and result are copied by structured
 * clone; a `ToolError` or `InputError` that it throws reaches the caller as such.
 */
export interface Task<Argument = never, Result = unknown> {
  name: string;
  run(argument: Argument): Result | Promise<Result>;
}

export type Compute = <Argument, Result>(task: Task<Argument, Result>, argument: Argument) => Promise<Result>;

export function defineTask<Argument, Result>(
  name: string,
  run: (argument: Argument) => Result | Promise<Result>,
): Task<Argument, Result> {
  return { name, run };
}
