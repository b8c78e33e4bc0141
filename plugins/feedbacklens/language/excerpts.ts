const EMAIL = /(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}/g;
// Seven digits or more, however they are grouped: phone, card and account numbers.
const LONG_NUMBER = /(?<!\p{Nd})\+?\(?\p{Nd}(?:[\s().-]{0,2}\p{Nd}){6,}/gu;
const DATE = /^(?:\d{4}[-.]\d\d?[-.]\d\d?|\d\d?[-.]\d\d?[-.]\d{4})$/;

export function maskPersonalData(text: string): string {
  return text
    .replace(EMAIL, "[email]")
    .replace(LONG_NUMBER, (number) => (DATE.test(number) ? number : "[number]"));
}

/** Where a text holds an email address or a phone, card or account number. */
export function findPersonalData(text: string): { start: number; end: number }[] {
  return [...text.matchAll(EMAIL), ...text.matchAll(LONG_NUMBER)]
    .filter(([found]) => !DATE.test(found))
    .map(({ 0: found, index }) => ({ start: index, end: index + found.length }));
}

/** Never cuts an emoji in half. */
export function head(text: string, length: number): string {
  return text.length <= length ? text : text.slice(0, length).replace(/[\uD800-\uDBFF]$/, "");
}

export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${head(text, length)}…`;
}

/** A user's text as a model may see it. */
export function excerpt(text: string, length: number): string {
  return shorten(maskPersonalData(text).replace(/\s+/g, " "), length);
}
