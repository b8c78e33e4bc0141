import MarkdownIt from "markdown-it";
import { defineTask, isHeading } from "./contract";

/** What is wrong with a Markdown document's headings. A task, since a parser can be slow on odd input. */
export const headingFaults = defineTask(
  "heading-faults",
  ({ text, required }: { text: string; required: string[] }) => {
    const tokens = new MarkdownIt("commonmark").parse(text, {});
    const headings = tokens
      .filter((_, index) => tokens[index - 1]?.type === "heading_open")
      .map(({ children }) =>
        (children ?? [])
          .map(({ content }) => content)
          .join("")
          .trim(),
      );
    const opensWithHeading = tokens[0]?.type === "heading_open" && headings[0] !== "";
    return [
      ...(opensWithHeading ? [] : ['The document must open with a Markdown heading, such as "# Title".']),
      ...required
        .filter((heading) => !headings.some((text) => isHeading(text, heading)))
        .map((heading) => `The heading "${heading}" is missing.`),
    ].map((message) => ({ message }));
  },
);
