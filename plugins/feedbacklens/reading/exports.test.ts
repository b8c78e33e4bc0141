// Each exporter's layout, built from a description of it. The files are synthetic and their text is model-written.
import { stringify } from "csv-stringify/sync";
import iconv from "iconv-lite";
import { describe, expect, it } from "vitest";
import { read } from "./testing/read";
import { workbookOf } from "./testing/workbook";

const COUNT = 24;
const each = Array.from({ length: COUNT }, (_, index) => index);
const among =
  (...values) =>
  (index) =>
    values[index % values.length];
const sentences = (starts, ends) => (index) => `${starts[index % 4]}${ends[Math.floor(index / 4)]}`;
const said = sentences(
  ["The lock jams ", "The map freezes ", "My receipt goes missing ", "The saddle slips "],
  ["on Mondays", "after rain", "near the river", "every night", "at the station", "since spring"],
);
const wished = (index) => `Please see to it that ${said(COUNT - 1 - index).toLowerCase()} no more`;
const chinese = sentences(
  ["车锁打不开，", "地图经常卡住，", "发票找不到了，", "座椅太硬，"],
  ["希望尽快解决", "每天都这样", "非常失望", "请尽快修复", "已经好几天了", "影响上班"],
);
const japanese = sentences(
  ["鍵が開きません。", "地図が止まります。", "領収書が届きません。", "サドルが硬いです。"],
  ["困っています", "毎日です", "残念です", "直してください", "先週からです", "遅刻しました"],
);
const title = (index) => `${among("Lock", "Map", "Receipt", "Saddle")(index)} trouble ${index}`;
const reply = (index) =>
  `Thank you for your review, rider ${index}. We are sorry to hear of this and have told the team.`;
const rider = (index) => `Rider ${String.fromCharCode(65 + (index % 20))}`;
const email = (index) => `rider${index % 20}@example.com`;
const token = (index) => `${index}f3a9c1e7b2d4860a5c3e1f9b7d2a468`.slice(0, 32);
const link = (index) => `https://example.com/reviews/${token(index)}`;
const stars = (index) => 1 + (index % 5);
const id = (index) => 7000 + index;
const day = (index) => String(index + 5).padStart(2, "0");
const stamp = (index) => `2025-03-${day(index)} 10:41:53`;
const later = "2025-04-01 09:00:00";
const millis = (index) => Date.parse(`2025-03-${day(index)}T00:00:14Z`);
const version = among("4.1.0", "4.2.0");
const boxes = among(
  "To get to work;For the exercise",
  "For the exercise;To see the town",
  "To get to work;To see the town;For the exercise",
);

/** `columns` are the header cells, then what makes the column's cells. */
const table = (...columns) => [
  ...columns[0].slice(0, -1).map((_, row) => columns.map((column) => column[row])),
  ...each.map((index) =>
    columns.map((column) => (typeof column.at(-1) === "function" ? column.at(-1)(index) : column.at(-1))),
  ),
];
const named = (columns) => table(...Object.entries(columns));
const csv = (rows, options = {}) => stringify(rows, options);

const PLAY = named({
  "Package Name": "com.example.bikes",
  "App Version Code": among(410, 420),
  "App Version Name": version,
  "Reviewer Language": among("en", "de"),
  Device: among("a51", "pixel7", "beryl"),
  "Review Submit Date and Time": (index) => `2025-03-${day(index)}T00:00:14Z`,
  "Review Submit Millis Since Epoch": millis,
  "Review Last Update Date and Time": later,
  "Review Last Update Millis Since Epoch": 1743498000000,
  "Star Rating": stars,
  "Review Title": "",
  "Review Text": said,
  "Developer Reply Date and Time": later,
  "Developer Reply Millis Since Epoch": 1743498000000,
  "Developer Reply Text": reply,
  "Review Link": link,
});
const PLAY_ROLES = {
  text: ["Review Text"],
  date: "Review Submit Date and Time",
  rating: "Star Rating",
  version: "App Version Name",
};
const APPBOT = {
  App: "Bikes",
  Store: "iOS",
  "App ID": 99,
  "Review ID": id,
  Country: among("Spain", "Japan"),
  Version: version,
  Rating: stars,
  Date: (index) => `2025-03-${day(index)}`,
  Author: rider,
  Subject: title,
  Body: said,
  "Translated Subject": title,
  "Translated Body": (index) => `${wished(index)} &amp; it&#39;s urgent`,
  Emotion: among("Assertive", "Satisfied"),
  Device: "",
};
const APPBOT_ROLES = {
  text: ["Subject", "Body"],
  translations: ["Translated Subject", "Translated Body"],
  date: "Date",
  rating: "Rating",
  customer: "Author",
  version: "Version",
  segments: ["Country"],
};
const titled = (index) => `${title(index)}\n${said(index)}`;
const qualtrics = (name, wording, importId, cell) => [name, wording, `{"ImportId":"${importId}"}`, cell];
const FORM = (timestamp) =>
  named({
    Timestamp: timestamp,
    "What is your name?": rider,
    "Why do you ride?": boxes,
    "What went wrong?": said,
  });
const PHONES = named({
  手机ID: id,
  评论内容: chinese,
  会员级别: among("金牌会员", "银牌会员"),
  点赞数: among(0, 3),
  回复数: 0,
  得分: stars,
  价格: 1999,
  购买时间: stamp,
  手机型号: among("青松 7", "青松 8"),
  销量: 5000,
});
const damagedPhones = Buffer.from(
  `\uFEFF${csv([...PHONES.slice(0, 9), PHONES[0], ...PHONES.slice(9, -1), PHONES.at(-1).slice(0, 8)])}`,
);
damagedPhones[damagedPhones.indexOf("1999")] = 0xff;

const EXPORTS = [
  {
    name: "Google Play Console, in UTF-16",
    file: iconv.encode(csv(PLAY), "utf16"),
    roles: { ...PLAY_ROLES, segments: ["Reviewer Language", "Device"] },
  },
  {
    name: "Google Play Console, back from a database",
    file: csv(PLAY.map((row) => [...row.slice(9), ...row.slice(0, 9)].map((cell) => cell || "null"))),
    roles: { ...PLAY_ROLES, segments: ["Reviewer Language", "Device"] },
  },
  {
    name: "google-play-scraper",
    file: csv(
      named({
        reviewId: token,
        userName: rider,
        userImage: link,
        content: said,
        score: stars,
        thumbsUpCount: among(0, 12),
        reviewCreatedVersion: version,
        at: stamp,
        replyContent: reply,
        repliedAt: later,
        appVersion: version,
      }),
    ),
    roles: {
      text: ["content"],
      date: "at",
      rating: "score",
      customer: "userName",
      version: "reviewCreatedVersion",
      votes: "thumbsUpCount",
    },
  },
  {
    name: "app-store-scraper",
    file: csv(
      named({
        developerResponse: (index) => `{'id': ${index}, 'body': '${reply(index)}'}`,
        date: stamp,
        review: said,
        rating: stars,
        isEdited: "False",
        userName: rider,
        title,
      }),
    ),
    roles: { text: ["title", "review"], date: "date", rating: "rating", customer: "userName" },
    text: titled,
  },
  {
    name: "Appbot",
    file: `\uFEFF${csv(named(APPBOT))}`,
    roles: APPBOT_ROLES,
    text: titled,
    first: { meaning: `${title(0)}\n${wished(0)} & it's urgent` },
  },
  {
    name: "Appbot, as a workbook",
    file: workbookOf({
      Reviews: named({ ...APPBOT, Version: among(10.4, 11), Date: (index) => new Date(millis(index)) }),
    }),
    roles: APPBOT_ROLES,
    text: titled,
    first: { version: "10.4" },
  },
  {
    name: "Qimai",
    file: workbookOf({
      评论: [
        ["七麦数据 评论导出"],
        ["应用：单车  时间：2025-03-01 至 2025-03-31"],
        ...named({ 发表时间: stamp, 作者: rider, 评级: stars, 标题: title, 内容: chinese }),
        ["单次最多导出5000条，如需更多请缩小时间范围"],
      ].map((row) => [null, ...row]),
    }),
    roles: { text: ["标题", "内容"], date: "发表时间", rating: "评级", customer: "作者" },
    text: (index) => `${title(index)}\n${chinese(index)}`,
    first: { row: 4 },
  },
  {
    name: "a home-made scrape, in Windows-1252",
    file: iconv.encode(
      csv(named({ username: rider, review: (index) => `${said(index)} – it’s a café`, score: stars })),
      "win1252",
    ),
    roles: { text: ["review"], rating: "score", customer: "username" },
    text: (index) => `${said(index)} – it’s a café`,
  },
  {
    name: "Qualtrics",
    file: csv(
      table(
        qualtrics("StartDate", "Startdatum", "startDate", stamp),
        qualtrics("EndDate", "Enddatum", "endDate", later),
        qualtrics("Duration (in seconds)", "Dauer (in Sekunden)", "duration", id),
        qualtrics("RecipientEmail", "E-Mail des Empfängers", "recipientEmail", email),
        qualtrics("Q1", "Warum fahren Sie?", "QID1", (index) => `Reason number ${index} on the list`),
        qualtrics("Q2", "Was lief schief?", "QID2_TEXT", said),
        qualtrics("Q3", "Was fehlt?", "QID3_TEXT", wished),
      ),
    ),
    roles: { text: ["Was lief schief?", "Was fehlt?"], date: "Startdatum" },
    text: (index) => `${said(index)}\n${wished(index)}`,
    first: { row: 4 },
  },
  {
    name: "SurveyMonkey",
    file: csv(
      table(
        ["Respondent ID", "", (index) => 11_280_000_000 + index],
        ["Start Date", "", (index) => `03/${day(index)}/2025 12:30:48 AM`],
        ["Email Address", "", email],
        ["How often do you ride?", "Response", among("A few times a week", "Less than once a month")],
        ["Why do you ride?", "To get to work", among("To get to work", "")],
        ["", "Other (please specify)", among("", "Fun", "", "Errands")],
        ["What should we change?", "Open-Ended Response", said],
      ),
      { record_delimiter: "\r\n", bom: true },
    ),
    roles: { text: ["What should we change?"], date: "Start Date", customer: "Email Address" },
    first: { row: 3 },
  },
  {
    name: "Google Forms, saved from Sheets",
    file: csv(
      FORM((index) => `3/${index + 5}/2025 9:50:30`),
      { delimiter: "\t", record_delimiter: "\r\n" },
    ),
    roles: { text: ["What went wrong?"], date: "Timestamp" },
  },
  {
    name: "Google Forms, downloaded",
    file: csv(
      FORM((index) => `2025/03/${day(index)} 12:05:19 PM AST`),
      { quoted: true },
    ),
    roles: { text: ["What went wrong?"], date: "Timestamp" },
  },
  {
    name: "Typeform",
    file: csv(
      table(
        ["#", token],
        ["To get to work", among("To get to work", "")],
        ["Other", ""],
        ["What is <strong>missing</strong> today?", said],
        ["Other", among("", "Fun")],
        ["How likely are you to recommend us?", stars],
        ["Start Date (UTC)", stamp],
        ["Submit Date (UTC)", stamp],
        ["Network ID", token],
      ),
    ),
    roles: {
      text: ["What is missing today?"],
      date: "Start Date (UTC)",
      rating: "How likely are you to recommend us?",
    },
  },
  {
    name: "Alchemer",
    file: csv(
      named({
        "Time Started": stamp,
        "Date Submitted": stamp,
        Status: among("Complete", "Partial"),
        "Speed:How do you find the bikes?": among("Neither good nor bad", "Better than I expected"),
        "Anything\u00A0else to tell us?": said,
      }),
    ),
    roles: { text: ["Anything else to tell us?"], date: "Time Started" },
  },
  {
    name: "Jira",
    file: csv(
      table(
        ["Summary", title],
        ["Issue key", (index) => `BIKE-${index}`],
        ["Issue Type", among("Bug", "Story")],
        ["Project description", "The app with which people hire our bikes"],
        ["Reporter", among("Support One", "Support Two")],
        ["Created", (index) => `${day(index)}/Mar/25 10:38 AM`],
        ["Updated", "01/Apr/25 9:00 AM"],
        ["Fix Version/s", "5.0"],
        ["Votes", among(0, 4)],
        ["Description", (index) => `${said(index)}\n\nh3. Steps\n# Open the app`],
        ["Custom field (Root cause description)", wished],
        ["Comment", (index) => `02/Apr/25 9:00 AM;${token(index)};${reply(index)}`],
        ["Comment", (index) => `03/Apr/25 9:00 AM;${token(index)};${wished(index)}`],
      ),
    ),
    roles: { text: ["Summary", "Description"], date: "Created", votes: "Votes" },
    text: (index) => `${titled(index)}\n\nh3. Steps\n# Open the app`,
  },
  {
    name: "Zendesk",
    file: csv(
      named({
        "Summation column": 1,
        Id: id,
        Requester: rider,
        "Requester id": (index) => 500 + (index % 20),
        "Requester email": email,
        Assignee: among("Agent One", "Agent Two"),
        Group: "Support",
        Subject: said,
        Tags: among("lock bike urgent repeat", "map app crash ios"),
        Status: among("Open", "Solved"),
        Via: among("Mail", "Web form"),
        "Created at": stamp,
        "Updated at": later,
        "Satisfaction Score": among("Offered", "Good"),
        "Category [list]": "-",
      }),
    ),
    roles: { text: ["Subject"], date: "Created at", customer: "Requester id", segments: ["Via"] },
  },
  {
    name: "Intercom, with admins' and bots' messages",
    file: csv(
      named({
        message_id: id,
        message_body: (index) => (index % 3 ? reply(index) : said(index)),
        message_type: "comment",
        message_created_at: stamp,
        message_author_type: among("user", "admin", "bot"),
        message_author_id: token,
        message_author_name: rider,
        conversation_tags: "",
        conversation_created_at: later,
        app_name: "Bikes",
      }),
    ),
    roles: {
      text: ["message_body"],
      date: "message_created_at",
      customer: "message_author_id",
      authorType: "message_author_type",
    },
    text: (index) => (index % 3 ? "" : said(index)),
  },
  {
    name: "French reviews, with semicolons",
    file: csv(
      named({
        auteur: rider,
        opinion: among("positive", "négative"),
        commentaire: (index) => `Très déçu, le vélo n° ${index} ne s’ouvre pas`,
        note: among("1,0", "3,5"),
        date: (index) => ` ${index + 5} mars 2025`,
      }),
      { delimiter: ";" },
    ),
    roles: { text: ["commentaire"], date: "date", rating: "note", customer: "auteur" },
    text: (index) => `Très déçu, le vélo n° ${index} ne s’ouvre pas`,
  },
  {
    name: "GBK",
    file: iconv.encode(
      csv(named({ userId: id, userName: rider, comment: chinese, star: (index) => stars(index) * 10 })),
      "gbk",
    ),
    roles: { text: ["comment"], rating: "star", customer: "userId" },
    text: chinese,
  },
  {
    name: "damaged UTF-8, with a repeated header and a ragged row",
    file: damagedPhones,
    roles: {
      text: ["评论内容"],
      date: "购买时间",
      rating: "得分",
      votes: "点赞数",
      segments: ["会员级别", "手机型号"],
    },
    text: chinese,
  },
  {
    name: "Shift-JIS",
    file: iconv.encode(
      csv(
        named({
          Opinion: japanese,
          Region: among("東京", "大阪"),
          Sex: among("女性", "男性"),
          Age: among("20代", "50代"),
          Satis: among("満足", "不満"),
        }),
      ),
      "cp932",
    ),
    roles: { text: ["Opinion"], segments: ["Region"] },
    text: japanese,
  },
];

describe.each(EXPORTS)("$name", ({ file, roles, text = said, first = {} }) => {
  it("has its columns found and its rows read", async () => {
    const { source, rows } = await read(await file);
    const names = (columns) => (columns.some(Boolean) ? columns.map(({ name }) => name) : undefined);
    expect({
      text: names(source.textColumns),
      translations: names(source.translationColumns),
      segments: names(source.segmentColumns),
      ...Object.fromEntries(
        ["date", "rating", "customer", "version", "votes", "revenue", "authorType"].map((role) => [
          role,
          source[`${role}Column`]?.name,
        ]),
      ),
    }).toEqual(roles);
    expect(rows.map((row) => row.text)).toEqual(each.map(text));
    expect(rows[0]).toMatchObject({
      row: 2,
      date: roles.date ? "2025-03-05" : null,
      rating: roles.rating ? 1 : null,
      ...first,
    });
  });
});

it("refuses a survey with no open question, and lists its columns", async () => {
  const agrees = among("I agree with this", "I do not agree with this");
  const file = csv(
    named({
      Timestamp: stamp,
      "Why do you ride?": boxes,
      "The bikes are better than before": agrees,
      "Your full name?": rider,
    }),
  );
  await expect(read(file)).rejects.toThrow(
    /No column of feedback.csv looks like .* A \(Timestamp\), B \(Why/,
  );
});
