/** `reason` says what is missing and how to mend it, or what was found. */
export interface Availability {
  available: boolean;
  reason: string;
}
