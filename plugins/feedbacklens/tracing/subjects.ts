// Views import this, so it needs nothing else.
export const rowSubject = (row: number) => `row-${row}`;
/** NaN for what names no row. */
export const rowOfSubject = (subject: string) => Number(/^row-([1-9]\d{0,8})$/.exec(subject)?.[1]);
