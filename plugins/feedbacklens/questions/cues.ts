// The words around a condition that negate it, open one of its ends, blur it or join it to the next.

export type Bound = "from" | "above" | "upTo" | "below";
/** `to` ends a range, `or` offers another, `and` lists, and `none` narrows further. */
export type Joint = "to" | "or" | "and" | "none";

export const PEOPLE = "(?:customers?|users?|people|reviewers?|subscribers|clients|accounts|teams|members)";
export const NOUN = `(?:${PEOPLE}|reviews?|feedback|ratings?|ones|rows|tickets|comments|data|plans?|tiers?|markets?)`;
const CHINESE_NOUN = "(?:版本?|套餐|地区|市场)?的?(?:用户|客户|评论|评价|反馈|数据)?";
const PREPOSITION = "(?:of|in|on|from|for|with|during|at|by)";
const FILLER = `(?:${PREPOSITION}|${NOUN}|the|an?|any|all|our|those|anyone|anything|everything|who|that|are|is|were|based|located|living|written|left|posted|us(?:e|ing)|gave|give|rated?)`;

/** These leave out whatever follows, be it a condition or a subject. */
export const EXCLUDING =
  "(?:exclud(?:e|es|ing)|excl\\.?|except(?:ing)?|ignor(?:e|ing)|(?:other|rather) than|(?:apart|aside) from|besides|(?:leav(?:e|ing)|filter(?:ing)?) out|(?:not|n't|without) (?:count|includ)(?:e|ing)?)";
export const CHINESE_EXCLUDING =
  "(?:(?<![删清移解消扣])除[了去掉]?|排除掉?|剔除|去掉|去除|忽略|不包[括含]|不含|不算|不看|不考虑)";
export const NEGATION = new RegExp(
  `(?:(?<sweeping>(?:\\b|(?=n't))(?:${EXCLUDING}|(?<=\\b(?:all|every\\w+|any\\w+)(?: \\w+)? )but|without|minus|omit(?:ting)?|skip(?:ping)?|instead of)|${CHINESE_EXCLUDING})` +
    // "Why aren't Pro users happy?" leaves nobody out.
    `|\\b(?:not|never|no|neither|outside|non-?)|(?<=\\b(?:who|that) )\\w+n't|\\b\\w+n't(?= (?:in|on|from|use|using|give|rate)\\b)` +
    `|(?<!是)不是|(?<!在)不在|不用|没有?[用给打]|非)(?: ${FILLER})*(?: ?(?:来自|在|使用))? ?$`,
  "iu",
);
export const NEGATION_AFTER = new RegExp(
  `^(?:(?: ${NOUN})? (?:excluded|aside)\\b| ?${CHINESE_NOUN}(?:[以之除]外|外(?=[,的]|$)))`,
  "iu",
);

const leading = (pattern: string) => new RegExp(`(?:${pattern}) ?(?:the )?$`, "iu");
const trailing = (pattern: string) => new RegExp(`^ ?(?:${pattern})(?![a-z])`, "iu");
/** "3 stars or more than 4" and "in March and after May" are two parts each. */
const orElse = (words: string) => `(?:or|and|&) (?:${words})(?! than| (?:the )?\\|)`;
export const BOUNDS: [Bound, RegExp, RegExp][] = [
  [
    "from",
    leading("\\b(?:since|starting(?: in| from| with)?|as of|at least|(?:on|in) or after)|>=|≥|至少|不低于"),
    trailing(
      `${orElse("later|newer|after|more|higher|better|above|over|up|beyond")}|onwards?|forward|on(?=[,.?]|$)|(?:to|until) (?:now|date|today)|\\+|及?以上|[及或][以之]后|以来|起|开始|至今|到现在`,
    ),
  ],
  [
    "upTo",
    leading(
      "\\b(?:until|till|up (?:to|until)|through|as late as|at most|(?:on|in) or before)|<=|≤|截[至止]到?|最多|不超过|不高于",
    ),
    trailing(
      `${orElse("earlier|older|before|prior|less|lower|worse|fewer|below|under")}|及?以下|[及或][以之]前|为止`,
    ),
  ],
  [
    "above",
    leading("\\b(?:after|post-?|above|over|(?:later|newer|more|higher|greater) than)|>|高于|超过|大于|晚于"),
    trailing("(?:发布|更新|上线)?(?:[以之]后|后(?![台端续悔退]))"),
  ],
  [
    "below",
    leading(
      "\\b(?:before|pre-?|prior to|below|under|(?:earlier|older|less|fewer|lower) than)|<|低于|不到|小于|早于",
    ),
    trailing("(?:发布|更新|上线)?(?:[以之]前|前(?![台端]))"),
  ],
];

/** These bound another scale: "over the last month", "since 1-star reviews mention it". */
export const NO_BOUND: Record<string, RegExp> = {
  rating: /^(?:since|after|before|until|起|开始)|[前后]/iu,
  period: /^(?:over|above|below|under)/i,
};

/** They may or may not leave it out: "not only in Germany", "does support ignore Pro users?". */
export const HEDGE = new RegExp(
  `(?:\\bnot (?:only|just)|\\bno longer|不[只仅止]是?|不再|(?<=\\w )(?<!\\b(?:please|but|and|when|we) )(?:ignor\\w+|exclude[sd]?|skip\\w*|omit\\w*)|(?<=\\p{L})(?<!请)忽略)(?: ${FILLER})*[在用]? ?$`,
  "iu",
);
/** What is left of a column's name is no subject: "ratings below 3". */
export const COLUMN_NAME = leading(
  `(?:\\b(?:rat(?:ed|ings?)|scor(?:ed|es?)|versions?|releases?)|评分|版本)(?: ${FILLER}| between)*`,
);
export const COLUMN_NAME_AFTER = trailing("plans?|tiers?|的?版本|(?:评论)?[之以]?后(?![台端续悔退])");
export const ROUGHLY = leading(
  "\\b(?:early|mid-?|late|around|roughly|(?:start|beginning|middle|end|half|weeks?|days?|months?) (?:of|after|before)|before (?:and|or|vs\\.?|versus) after|by)|大约",
);
export const ROUGHLY_AFTER = trailing("前后|左右|[初底末]|[上中下]旬|[上下]半|中(?![的,])|第.周|or so|ago");

const joining = (words: string) =>
  new RegExp(
    `^(?: ${NOUN})?${CHINESE_NOUN} ?(?:${words}) ?(?<again>(?:${NOUN} )?${PREPOSITION} )?(?:the )?$`,
    "iu",
  );
export const JOINTS: [Joint, RegExp][] = [
  ["to", joining("to|through|[-–~到至]")],
  ["or", joining(",? ?(?:n?or|vs\\.?|versus|than|compared? (?:to|with))|/|或者?|还是|对比")],
  ["and", joining(",? ?(?:and|&|as well as)|[,、和与及跟]|以及")],
];
export const COMPARES = /vs|versus|than|compare|还是|对比/i;
export const ATTACHED = new RegExp(`^(?: ?${FILLER})*${CHINESE_NOUN} ?$`, "iu");
