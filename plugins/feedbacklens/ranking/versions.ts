/** 4.10 comes after 4.9. */
export const compareVersions = new Intl.Collator("en", { numeric: true }).compare;

/** A version with no digit, such as "Varies with device", is neither before nor after any other. */
export const isNumbered = (version: string) => /\d/.test(version);
