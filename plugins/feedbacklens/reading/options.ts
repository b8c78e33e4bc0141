import { z } from "zod";

/** In place of a column: leave this role unfilled. */
export const NONE = "none";

const entry = z.string().min(1).max(500);
const column = (meta: { title: string; description: string; group?: string }) => entry.optional().meta(meta);
const columns = (most: number, meta: { title: string; description: string; group?: string }) =>
  z.array(entry).max(most).optional().meta(meta);

const MORE = "More columns";
const FORMAT = "File format";

/** A column is given by letter or name. What is left out is worked out from the file. */
const withinSheet = {
  textColumns: columns(50, {
    title: "Text columns",
    description: "What people wrote. With none chosen, they are found for you.",
  }),
  dateColumn: column({ title: "Date", description: "For trends and the ranking period." }),
  ratingColumn: column({ title: "Rating", description: "Stars, or a score out of ten." }),
  customerColumn: column({
    title: "Customer",
    description: "One customer counts once, however often they write. Who they are is not published.",
    group: MORE,
  }),
  versionColumn: column({ title: "Version", description: "For trends by release.", group: MORE }),
  votesColumn: column({ title: "Votes", description: "Shown beside reach, never added to it.", group: MORE }),
  revenueColumn: column({ title: "Revenue", description: "What each customer pays.", group: MORE }),
  authorTypeColumn: column({
    title: "Author type",
    description: "Rows that it marks as an admin's, an agent's or a bot's are not analysed.",
    group: MORE,
  }),
  segmentColumns: columns(8, {
    title: "Segments",
    description: "Groups to compare, such as country, device or plan.",
    group: MORE,
  }),
  translationColumns: columns(50, {
    title: "Translations",
    description: "Analysed in place of the text, and quoted beneath it.",
    group: MORE,
  }),
  ratingScale: z.literal([3, 4, 5, 6, 7, 10, 100]).optional().meta({
    title: "Rating scale",
    description: "The highest rating that could be given. Left out, it follows the ratings in the file.",
    group: FORMAT,
  }),
  headerRow: z.int().min(0).optional().meta({
    title: "Header row",
    description: "Leave it empty to have it found. 0 if there is none.",
    group: FORMAT,
  }),
  encoding: entry.optional().meta({
    title: "Encoding",
    description: "Change it if the preview shows garbled letters.",
    group: FORMAT,
  }),
  dateOrder: z
    .enum(["day_first", "month_first"])
    .optional()
    .meta({ title: "Date order", description: "How to read a date such as 03/04/2025.", group: FORMAT }),
};

export const readingFields = {
  sheet: entry.optional().meta({
    title: "Sheet",
    description: "The workbook's sheet that holds the feedback.",
    clears: Object.keys(withinSheet),
  }),
  ...withinSheet,
};

/** Takes these fields alone from a run's input. */
export const readingOptionsSchema = z.object(readingFields);
export type ReadingOptions = z.infer<typeof readingOptionsSchema>;
