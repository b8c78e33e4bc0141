// The check tells a figure by its form (see checks/stated-figures.ts), so wording holds no digits of its own.
import type { Accounting, Action, Analysis, Figures, Kind, Priority } from "../documents";
import { negativePercent } from "./figures";

export const formatCount = (count: number) => count.toLocaleString("en");

type Stars = (rating: number) => string;

const english = (stars: Stars) => {
  const rows = (count: number) => `${formatCount(count)} ${count === 1 ? "row" : "rows"}`;
  const mostly: Record<Kind, string> = {
    bug: "reporting that something does not work",
    complaint: "complaining",
    request: "asking for a change",
    question: "asking a question",
    praise: "praising",
    other: "remarking on it",
  };
  return {
    stars,
    title: (name: string) => `${name}: what to do next`,
    period: (from: string, to: string) => `Feedback from ${from} to ${to}.`,
    lead: (steps: [action: string, title: string][]) =>
      `${steps.map(([action, title]) => `${action} “${title}”`).join(". ")}.`,
    overview: (total: number, problems: number, rating: number | null) =>
      `Of ${rows(total)}, ${formatCount(problems)} ${problems === 1 ? "states" : "state"} a problem, a wish or a question.${rating === null ? "" : ` The mean rating is ${stars(rating)}.`}`,
    noThemes:
      "Too few rows raise the same problem to form a theme, so there is no backlog. Read the rows themselves in feedback_rows.csv.",
    noItems: "No problem theme was chosen for the backlog.",
    columns: {
      rank: "#",
      action: "Do",
      title: "Problem",
      priority: "Priority",
      count: "Rows",
      rating: "Rating",
      last: "Last seen",
      score: "Score",
    },
    actions: {
      fix: "Fix",
      investigate: "Investigate",
      decide: "Decide on",
      explain: "Explain",
    } satisfies Record<Action, string>,
    priorities: { high: "High", medium: "Medium", low: "Low" } satisfies Record<Priority, string>,
    reason: (figures: Figures, kind: Kind) =>
      `${rows(figures.count)}, most often ${mostly[kind]}; ${negativePercent(figures)}% are negative${figures.meanRating === null ? "" : `, and they rate it ${stars(figures.meanRating)} on average`}.`,
    citation: (row: number, facts: string[]) => `— ${[`row ${row}`, ...facts].join(", ")}`,
    smaller: "Smaller problems",
    strengths: "Keep: what people praise",
    praisedIn: (count: number) => `Praised in ${rows(count)}.`,
    basis: "What this rests on",
    groups: {
      problemThemes: "in a problem theme",
      unthemedProblems: "a problem, wish or question that fits no theme",
      strengthThemes: "praise in a theme",
      unthemedOther: "praise or a remark that fits no theme",
      nothingSpecific: "nothing specific (“nice”, “bad”)",
      empty: "no text",
      failed: "could not be read: more cells than the header",
    } satisfies Record<keyof Accounting, string>,
    inAll: (name: string) => `in ${name}`,
    textFrom: (columns: string[]) => `The text is from column ${columns.join(" and ")}.`,
    ignored: (phrase: string) => `Ignored as added by the exporter: “${phrase}”.`,
    methods: {
      lexical:
        "Themes were found by shared wording, with no model, and each is named in one writer's words. A row in other words is missed, and one that only shares a word may be counted.",
      model:
        "Themes were found by shared wording or by a model's searches, and a model chose and named them.",
    },
    modelProse: "A model wrote the summary or the descriptions.",
    assurance:
      "A row that raises several things counts for each. The score is reach × severity × dissatisfaction, over the whole file; product_backlog.json has its parts. Quotes and counts are checked against the file. The grouping is a judgement: feedback_rows.csv shows it row by row.",
    sentences: (parts: string[]) => parts.join(" "),
  };
};

const chinese = (stars: Stars): Wording => {
  const mostly: Record<Kind, string> = {
    bug: "故障",
    complaint: "抱怨",
    request: "需求",
    question: "提问",
    praise: "好评",
    other: "一般评论",
  };
  return {
    stars,
    title: (name) => `${name}：下一步做什么`,
    period: (from, to) => `反馈时间：${from} 至 ${to}。`,
    lead: (steps) => `${steps.map(([action, title]) => `${action}“${title}”`).join("；")}。`,
    overview: (total, problems, rating) =>
      `共 ${formatCount(total)} 条反馈，其中 ${formatCount(problems)} 条提出了问题、需求或疑问。${rating === null ? "" : `平均评分 ${stars(rating)}。`}`,
    noThemes:
      "提到同一问题的反馈太少，无法归纳出主题，因此没有待办事项。请直接阅读 feedback_rows.csv 中的原文。",
    noItems: "没有问题主题被列入待办。",
    columns: {
      rank: "#",
      action: "行动",
      title: "问题",
      priority: "优先级",
      count: "条数",
      rating: "评分",
      last: "最近出现",
      score: "得分",
    },
    actions: { fix: "修复", investigate: "调查", decide: "评估", explain: "解答" },
    priorities: { high: "高", medium: "中", low: "低" },
    reason: (figures, kind) =>
      `${formatCount(figures.count)} 条反馈，以${mostly[kind]}为主；${negativePercent(figures)}% 为负面${figures.meanRating === null ? "" : `，平均评分 ${stars(figures.meanRating)}`}。`,
    citation: (row, facts) => `——${[`第 ${row} 行`, ...facts].join("，")}`,
    smaller: "较小的问题",
    strengths: "值得保持的优点",
    praisedIn: (count) => `${formatCount(count)} 条好评提到。`,
    basis: "数据依据",
    groups: {
      problemThemes: "属于某个问题主题",
      unthemedProblems: "提出了问题、需求或疑问，但未归入主题",
      strengthThemes: "属于某个好评主题",
      unthemedOther: "未归入主题的好评或其他评论",
      nothingSpecific: "没有具体内容（如“好用”“垃圾”）",
      empty: "没有文字",
      failed: "无法读取：单元格多于表头",
    },
    inAll: (name) => `${name} 的全部反馈`,
    textFrom: (columns) => `文字取自 ${columns.join("、")} 列。`,
    ignored: (phrase) => `已忽略导出工具添加的文字：“${phrase}”。`,
    methods: {
      lexical:
        "主题按相同措辞归纳，未使用模型，名称取自用户原话。措辞不同的反馈会被遗漏，仅用词相同的反馈也可能被计入。",
      model: "主题按相同措辞或模型的检索归纳，并由模型取舍和命名。",
    },
    modelProse: "摘要或问题描述由模型撰写。",
    assurance:
      "一条反馈提到多个问题时分别计入。得分 = 覆盖面 × 严重程度 × 不满程度，按整个文件计算，各项数值见 product_backlog.json。引文和数字均与原文件核对；归类属于判断，可在 feedback_rows.csv 中逐条查看。",
    sentences: (parts) => parts.join(""),
  };
};

export type Wording = ReturnType<typeof english>;

export function wordingFor({ language, source }: Analysis): Wording {
  const stars: Stars = (rating) => (source.ratingColumn?.scale === 10 ? `${rating}/10` : `${rating}★`);
  return language === "zh" ? chinese(stars) : english(stars);
}
