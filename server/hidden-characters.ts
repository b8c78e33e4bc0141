/** Controls, broken pairs, direction overrides and tag characters. Joiners stay, as emoji and Persian need them. */
const HIDDEN = /(?![\t\n\r])[\p{Cc}\p{Surrogate}\u202A-\u202E\u2066-\u2069\u{E0000}-\u{E007F}]/gu;

/** Text that a database can store, and in which a person who is asked to approve it sees all that there is. */
export function withoutHidden(text: string): string {
  return text.replace(HIDDEN, "");
}
