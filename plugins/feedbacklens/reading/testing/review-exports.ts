import iconv from "iconv-lite";
import {
  among,
  chinese,
  csv,
  day,
  id,
  japanese,
  later,
  link,
  millis,
  named,
  reply,
  rider,
  said,
  stamp,
  stars,
  title,
  titled,
  token,
  version,
  wished,
} from "./invented";
import { workbookOf } from "./workbook";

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

export const REVIEW_EXPORTS = [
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
