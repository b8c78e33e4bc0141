/** Reports a fault that no request or run can be told of. */
export function logFault(doing: string, error: unknown): void {
  console.error(`${new Date().toISOString()} Failed while ${doing}:`, error);
}
