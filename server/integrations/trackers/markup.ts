const ZERO_WIDTH_SPACE = "\u200B";

/** How a tracker's descriptions are written. Each function is given one line. */
export interface Markup {
  /** Reads as it was written, and does nothing. The others take what this returns. */
  text(line: string): string;
  bullet(text: string): string;
  quote(text: string): string;
  link(text: string, url: string): string;
}

export const JIRA_WIKI: Markup = {
  text: (line) =>
    line
      // An entity, a heading or a quotation, none of which a backslash stops.
      .replace(/&(?=#|\w{1,32};)|^(?:h[1-6]|bq)(?=\.)/gi, `$&${ZERO_WIDTH_SPACE}`)
      // Two backslashes are a line break, so one is written as an entity.
      .replace(/[\\*_+^~|!#{}[\]-]|\?(?=\?)/g, (mark) => (mark === "\\" ? "&#92;" : `\\${mark}`)),
  bullet: (text) => `* ${text}`,
  quote: (text) => `bq. ${text}`,
  link: (text, url) => `[${text}|${url}]`,
};

export const LINEAR_MARKDOWN: Markup = {
  text: (line) =>
    line
      // Linear makes a mention of the address of a person or an issue.
      .replace(/@(?=\S)|linear(?=\.app)/gi, `$&${ZERO_WIDTH_SPACE}`)
      .replace(/[\\`*_~|<>&#[\]]|^[-+=]|(?<=^\d{1,9})[.)]/g, "\\$&"),
  bullet: (text) => `- ${text}`,
  quote: (text) => `> ${text}`,
  link: (text, url) => `[${text}](${url})`,
};
