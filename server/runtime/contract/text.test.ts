import { gzipSync } from "node:zlib";
import fc from "fast-check";
import iconv from "iconv-lite";
import MarkdownIt from "markdown-it";
import { expect, it } from "vitest";
import { decodeText, escapeMarkdown } from "./text";

const PROSE = "The app is the one that I use in the morning for the notes and the lists. ";
const CHINESE = "评论,评分\n更新以后登录不了,1\n很好用，就是有点慢,5\n希望增加夜间模式,4\n";
const decode = (bytes: Uint8Array) => decodeText({ name: "notes.txt", bytes });

it.each([
  ["utf8", `${PROSE.repeat(20)}It’s slow`],
  ["utf8", `${PROSE.repeat(8000)}café 👍`],
  ["utf8", "Meeting notes, déjà vu.\0\nSecond line.\n\nAnother paragraph here.\n"],
  ["utf8", "BMW model,review\ni3,It’s slow.\n"],
  ["utf8", "\u001b[31mERROR\u001b[0m disk full\n"],
  ["utf16", CHINESE],
  ["utf16", PROSE],
  ["gbk", CHINESE],
  ["cp932", "Opinion,Region\nアプリが起動しません,東京\nとても便利です,大阪"],
  ["win1252", "auteur;commentaire\nx;Très déçu, l’appli plante dès l’ouverture"],
  ["win1251", "Отзыв\nПриложение не работает"],
])("reads %s text %#", (encoding, text) => {
  expect(decode(iconv.encode(text, encoding))).toBe(text);
});

it.each(["utf8", "utf-16le", "utf-16be", "utf-32le", "utf-32be"])(
  "obeys and drops the mark of %s",
  (encoding) => {
    expect(decode(iconv.encode(CHINESE, encoding, { addBOM: true }))).toBe(CHINESE);
  },
);

it("keeps reading UTF-8 past a few damaged bytes", () => {
  const bytes = Buffer.from(CHINESE.repeat(200));
  for (const spot of [100, 2000, 9000]) bytes[spot] = 0xff;
  expect(decode(bytes)).toBe(bytes.toString());
});

it.each([
  [Buffer.alloc(0), "notes.txt is empty"],
  [Buffer.from("\uFEFF \r\n"), "notes.txt is empty"],
  [gzipSync(PROSE), "notes.txt is a binary file"],
  [Buffer.alloc(500), "notes.txt is a binary file"],
])("refuses what is not text %#", (bytes, message) => {
  expect(() => decode(bytes)).toThrow(message);
});

it("escapes any text so that Markdown shows it as it is", () => {
  const markup = fc.constantFrom(..."*_`[]()<>!#|~&\\\n a", "&amp;", "<b>", "](x)");
  fc.assert(
    fc.property(fc.array(markup), (parts) => {
      const text = `x${parts.join("")}x`;
      const [{ children }] = new MarkdownIt({ html: true }).parseInline(escapeMarkdown(text), {});
      expect(children.map(({ type, content }) => [type, content])).toEqual([
        ["text", text.replace(/\s+/g, " ")],
      ]);
    }),
  );
});
