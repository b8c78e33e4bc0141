export { type AnnotatedRow, annotate, type Corpus, type Statement } from "./annotate";
export { boilerplateOf, ownWordsOf } from "./boilerplate";
export { excerpt, maskPersonalData } from "./excerpts";
export { findGrave } from "./grave";
export { quoteOf } from "./passages";
export { quoteFrom } from "./quote";
export { weightOf } from "./sentences";
export { languageOf } from "./words";
