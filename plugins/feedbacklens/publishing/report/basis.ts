import { accountingSchema, currentItems, whyNoPeriod } from "../../documents";
import { FACTORS } from "../../ranking/score";
import { type Block, inline, paragraph, table } from "../markdown";
import { figure } from "../wording/numbers";
import { evidenceOf, type Material, quoteBlock, section } from "./material";

export function basis(material: Material): Block[] {
  const { analysis, say } = material;
  const { accounting, totals, source } = analysis;
  const rows = [
    ...accountingSchema
      .keyof()
      .options.filter((group) => accounting[group] > 0)
      .map((group) => [figure(accounting[group]), say.groups[group]]),
    [`**${figure(totals.count)}**`, say.inAll(inline(source.name))],
  ];
  return section(say.basisHeading, [
    table(
      [{ name: say.columns.rows, numeric: true }, { name: "" }],
      rows.map((cells) => ({ subject: "accounting", cells })),
    ),
    ...bursts(material),
    paragraph("method", say.sentences(method(material))),
    paragraph("weights", say.sentences([...scoring(material), say.assurance])),
  ]);
}

function bursts(material: Material): Block[] {
  const { analysis, say } = material;
  const [largest, next] = analysis.bursts;
  if (!largest) return [];
  const { id, count, firstDate: from, lastDate: to, excluded, evidenceIds } = largest;
  const total = analysis.bursts.reduce((sum, burst) => sum + burst.count, 0);
  const examples = evidenceOf(material, evidenceIds).map((evidence) => quoteBlock(material, evidence));
  const sentences = [
    say.bursts(analysis.bursts.length, total, excluded),
    ...(examples.length > 0 ? [say.largestBurst(count, from && to ? { from, to } : null, !next)] : []),
  ];
  return [paragraph(id, say.sentences(sentences)), ...examples];
}

function method({ analysis, backlog, say }: Material): string[] {
  const { source, period, boilerplate } = analysis;
  const { grouping, model, fallback, inferredRows, edited } = analysis.method;
  const why = whyNoPeriod(analysis);
  const modelWrote =
    backlog.summary !== null ||
    backlog.items.some(({ problem, reworded }) => problem !== null && !reworded.includes("problem"));
  return [
    say.textFrom(source.textColumns.map(({ column, name }) => `“${inline(name) || column}”`)),
    boilerplate.length > 0 && say.ignored(boilerplate.map(inline)),
    !period && why !== "nothingCounted" && say.noPeriod(why),
    say.grouping(grouping, model && inline(model)),
    fallback !== null && say.fallback(inline(fallback).replace(/(?<![.。])$/, ".")),
    inferredRows > 0 && say.inferred(inferredRows),
    edited && say.edited,
    modelWrote && say.modelProse,
  ].filter((sentence) => sentence !== false);
}

function scoring(material: Material): string[] {
  const { analysis, backlog, say } = material;
  const { weights } = backlog;
  const { source, comparison } = analysis;
  if (currentItems(backlog).length === 0) return [];
  const unknown = [...(comparison ? [] : ["trend"]), ...(source.revenueColumn ? [] : ["revenue"])];
  const factors = FACTORS.filter((factor) => weights[factor] !== 0 && !unknown.includes(factor)).map(
    (factor) => `${say.factors[factor]}${weights[factor] === 1 ? "" : `^${weights[factor]}`}`,
  );
  const tested = comparison || source.versionColumn || source.segmentColumns.length > 0;
  return [...(factors.length > 0 ? [say.score(factors)] : []), ...(tested ? [say.tested] : [])];
}
