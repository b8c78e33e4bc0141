export function compareAddress(a: string, b: string): string {
  return `/runs/compare?${new URLSearchParams({ a, b })}`;
}
