// What column names say of their contents, in the languages that exports commonly come in.

/** "replyContent" and "Review_Text" both become lower-case words. */
export function plainHeading(name: string): string {
  return name
    .slice(0, 300)
    .normalize("NFKC")
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()
    .toLowerCase();
}

function anyOf(words: string, characters: string) {
  const within = new RegExp(`(?:^| )(?:${words})s?(?: |$)|${characters}`, "u");
  const whole = new RegExp(
    `^(?:(?:customer|user|review|feedback|message|ticket|用户|客户) ?)?(?:(?:${words})s?|(?:${characters}){1,2})$`,
    "u",
  );
  return {
    mentions: (name: string) => within.test(plainHeading(name)),
    is: (name: string) => whole.test(plainHeading(name)),
  };
}

export const BODY = anyOf(
  "text|content|body|feedback|comment|review|description|message|verbatim|response|answer|opinion|complaint|narrative|suggestion|tweet|commentaire|avis|kommentar|freitext|coment[aá]rio|commento|отзыв",
  "内容|评论|评价|反馈|意见|建议|描述|留言|正文|评语|評論|內容|コメント|レビュー|本文|意見|感想|리뷰|내용",
);
export const TITLE = anyOf(
  "title|subject|summary|headline|titre|titel|betreff|título",
  "标题|主题|標題|摘要|タイトル|件名|제목",
);
export const RATING = anyOf(
  "rating|rate|score|star|nps|csat|satisfaction|satisfied|satis|recommend|note|nota|bewertung|sterne|puntuación|valoración|оценка",
  "评级|评分|星级|得分|打分|满意度|評分|評価|満足度|평점",
);
export const OUT_OF_TEN = anyOf("nps|likely .*recommend|[01] (?:to )?10|out of 10", "推荐");
export const DATE = anyOf(
  "date|time|timestamp|created|submitted|at|day|datum|fecha|дата",
  "时间|日期|時間|日付|日時|날짜",
);
const ID = anyOf("id|version|name|email|author|country", "编号|序号|作者|版本");

/** The company's own words, and facts about a row. */
export const NOT_FEEDBACK = anyOf(
  "reply|replie|replied|developer|réponse|antwort|respuesta|(?:agent|admin|owner|company|business|seller|staff|support|team|our|internal) (?:\\w+ )?(?:response|answer|comment|note)|response from|(?:product|project|app|job|page|parent|item) (?:title|description|summary)|custom field|resolution|id|url|link|label|tag|category|aspect|status|type|name|username|author|assignee|reporter|requester|email|address|device|version|country|language|sentiment|emotion|user agent",
  "回复|回覆|返信|作者|昵称|姓名|用户名|链接|标签|分类|类别|型号|版本|地址",
);
/** The customer's words when alone, and the company's when they stand beside a review. */
export const ANSWER = anyOf("response|answer", "回答");
export const PERSONAL = anyOf(
  "name|username|e ?mail|phone|address|contact|job title|company|organi[sz]ation",
  "姓名|昵称|邮箱|电话|地址",
);
export const TRANSLATION = anyOf("translated|translation", "翻译|译文");
export const LATER_DATE = anyOf(
  "update|updated|modified|end|due|solved|closed|resolved|assigned|purchase|order|sign ?up|joined|exported|scraped",
  "更新|购买",
);
export const NEVER_THE_DATE = anyOf(
  "reply|replied|response at|responded|birth|birthday|version",
  "回复|版本|生日",
);

export const VERSION = anyOf("version|release|build", "版本|バージョン");
export const OTHER_VERSION = anyOf("os|android|ios|browser|sdk|fix|date|system", "系统");
export const VOTES = anyOf("vote|upvote|thumbs up|like|helpful|useful", "点赞|赞同|有用");
export const OTHER_VOTES = anyOf("down|not|how|total votes", "踩");
export const REVENUE = anyOf(
  "revenue|mrr|arr|acv|ltv|(?:contract|account|deal|lifetime) value|spend|umsatz",
  "收入|营收|合同金额",
);
export const AUTHOR_TYPE = anyOf("(?:author|sender) (?:type|role)", "发送方|发送者类型");
export const SEGMENT = anyOf(
  "country|region|territory|storefront|market|device|platform|os|browser|plan|tier|segment|(?:customer|user|account) type|company size|industry|language|locale|channel|via|source|store|app|product|pays|land|país",
  "国家|地区|省份|设备|机型|型号|平台|渠道|套餐|会员级别|会员等级|地域",
);
export const CUSTOMER_KIND = anyOf("customer|client|user|account|member|kunde", "客户端|客户|用户");

const PERSON = "customer|client|user|requester|reviewer|author|reporter|recipient|contact|member";
const ACCOUNT = "account|company|organi[sz]ation";
const naming = (pattern: string) => new RegExp(`^(?:message )?(?:${pattern})$`, "u");
/** Names for who wrote a row, the surest first. */
export const CUSTOMER_NAMES = {
  id: naming(`(?:${PERSON}|${ACCOUNT}) ?(?:id|number|no)|uid|(?:用户|客户|会员) ?(?:id|编号)`),
  email: naming(`(?:(?:${PERSON}) )?e ?mail(?: address)?|邮箱`),
  customer: naming("(?:customer|client|requester)(?: name)?|客户|客户名称|kunde"),
  writer: naming(`(?:${PERSON}|screen|nick) ?(?:name)?|name|auteur|autor|作者|昵称|用户名?`),
  account: naming(`(?:${ACCOUNT})(?: name| id)?|公司`),
};

export function isKnownHeading(name: string): boolean {
  return [BODY, TITLE, RATING, DATE, ID].some((heading) => heading.is(name));
}
