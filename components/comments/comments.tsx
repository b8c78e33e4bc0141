export function Comments(_: { subject: string; label: string }) {
  return null;
}
