// Cells for synthetic exports, each made from its row's index. The text is model-written.
import { stringify } from "csv-stringify/sync";

const COUNT = 24;
export const each = Array.from({ length: COUNT }, (_, index) => index);
export const among =
  (...values) =>
  (index) =>
    values[index % values.length];
const sentences = (starts, ends) => (index) => `${starts[index % 4]}${ends[Math.floor(index / 4)]}`;
export const said = sentences(
  ["The lock jams ", "The map freezes ", "My receipt goes missing ", "The saddle slips "],
  ["on Mondays", "after rain", "near the river", "every night", "at the station", "since spring"],
);
export const wished = (index) => `Please see to it that ${said(COUNT - 1 - index).toLowerCase()} no more`;
export const chinese = sentences(
  ["车锁打不开，", "地图经常卡住，", "发票找不到了，", "座椅太硬，"],
  ["希望尽快解决", "每天都这样", "非常失望", "请尽快修复", "已经好几天了", "影响上班"],
);
export const japanese = sentences(
  ["鍵が開きません。", "地図が止まります。", "領収書が届きません。", "サドルが硬いです。"],
  ["困っています", "毎日です", "残念です", "直してください", "先週からです", "遅刻しました"],
);
export const title = (index) => `${among("Lock", "Map", "Receipt", "Saddle")(index)} trouble ${index}`;
export const reply = (index) =>
  `Thank you for your review, rider ${index}. We are sorry to hear of this and have told the team.`;
export const rider = (index) => `Rider ${String.fromCharCode(65 + (index % 20))}`;
export const email = (index) => `rider${index % 20}@example.com`;
export const token = (index) => `${index}f3a9c1e7b2d4860a5c3e1f9b7d2a468`.slice(0, 32);
export const link = (index) => `https://example.com/reviews/${token(index)}`;
export const stars = (index) => 1 + (index % 5);
export const id = (index) => 7000 + index;
export const day = (index) => String(index + 5).padStart(2, "0");
export const stamp = (index) => `2025-03-${day(index)} 10:41:53`;
export const later = "2025-04-01 09:00:00";
export const millis = (index) => Date.parse(`2025-03-${day(index)}T00:00:14Z`);
export const version = among("4.1.0", "4.2.0");
export const boxes = among(
  "To get to work;For the exercise",
  "For the exercise;To see the town",
  "To get to work;To see the town;For the exercise",
);

/** `columns` are the header cells, then what makes the column's cells. */
export const table = (...columns) => [
  ...columns[0].slice(0, -1).map((_, row) => columns.map((column) => column[row])),
  ...each.map((index) =>
    columns.map((column) => (typeof column.at(-1) === "function" ? column.at(-1)(index) : column.at(-1))),
  ),
];
export const named = (columns) => table(...Object.entries(columns));
export const csv = (rows, options = {}) => stringify(rows, options);

export const titled = (index) => `${title(index)}\n${said(index)}`;
