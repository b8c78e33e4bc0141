// What column names say of their contents, in the languages that exports commonly come in.

/** "replyContent" and "Review_Text" both become lower-case words. */
export function plainHeading(name: string): string {
  return name
    .slice(0, 300)
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()
    .toLowerCase();
}

function anyOf(words: string, characters: string) {
  const within = new RegExp(`(?:^| )(?:${words})s?(?: |$)|${characters}`, "u");
  const whole = new RegExp(
    `^(?:(?:customer|user|review|用户|客户) ?)?(?:(?:${words})s?|(?:${characters}){1,2})$`,
    "u",
  );
  return {
    mentions: (name: string) => within.test(plainHeading(name)),
    is: (name: string) => whole.test(plainHeading(name)),
  };
}

export const BODY = anyOf(
  "text|content|body|feedback|comment|review|description|message|verbatim|response|answer|opinion|complaint|narrative|suggestion|tweet|commentaire|avis|kommentar|comentario",
  "内容|评论|评价|反馈|意见|建议|描述|留言|正文|评语|評論|內容",
);
export const TITLE = anyOf("title|subject|summary|headline|titre|titel|título", "标题|主题|標題|摘要");
export const RATING = anyOf(
  "rating|score|star|nps|csat|satisfaction|satis|note|bewertung|sterne",
  "评级|评分|星级|得分|打分|評分",
);
export const DATE = anyOf("date|time|timestamp|created|submitted|at|datum|fecha", "时间|日期|時間");
const ID = anyOf("id|version|name|email|author|country", "编号|序号|作者|版本");

/** The company's own words, and facts about a row. */
export const NOT_FEEDBACK = anyOf(
  "reply|replie|replied|developer|(?:agent|admin|owner|company|staff|support|internal) (?:\\w+ )?(?:response|answer|comment|note)|id|url|link|label|tag|category|aspect|status|type|name|username|author|assignee|reporter|requester|email|address|device|version|country|language|sentiment|emotion|user agent",
  "回复|回覆|作者|昵称|姓名|用户名|链接|标签|分类|类别|型号|版本|地址",
);
export const TRANSLATION = anyOf("translated|translation", "翻译|译文");
export const LATER_DATE = anyOf(
  "reply|replied|update|updated|end|due|solved|closed|resolved|birth",
  "回复|更新|购买",
);

export function isKnownHeading(name: string): boolean {
  return [BODY, TITLE, RATING, DATE, ID].some((heading) => heading.is(name));
}
