import { currentItems, type Item } from "../../documents";
import { VOTES_PER_ROW } from "../../ranking/notable";
import { type Block, inline, opening, paragraph } from "../markdown";
import { shareGrew } from "../wording/numbers";
import { currentEvidence, type Material, quoteBlock } from "./material";
import { decisionOn, hasOwnWords } from "./review";

const DETAILED_ITEMS = 5;
const QUOTES = 2;
const LEAST_VOTES = 50;

export function details(material: Material): Block[] {
  const { say } = material;
  const quoted = new Set<number>();
  return currentItems(material.backlog)
    .slice(0, DETAILED_ITEMS)
    .flatMap((item, at) => {
      const { id, title, problem, acceptanceCriteria, reason, evidenceIds } = item;
      const criteria = acceptanceCriteria.map((criterion) => ({
        subject: id,
        text: `- ${opening(criterion)}`,
      }));
      // A row that counts for two items is quoted under the first, if the second has others.
      const quotes = currentEvidence(material, evidenceIds, evidenceIds.length)
        .sort((a, b) => Number(quoted.has(a.row)) - Number(quoted.has(b.row)))
        .slice(0, QUOTES);
      for (const { row } of quotes) quoted.add(row);
      return [
        paragraph(id, `## ${at + 1}. ${inline(title)}`),
        ...(problem ? [paragraph(id, opening(problem))] : []),
        paragraph(
          id,
          say.sentences([opening(reason), ...findings(material, item), ...decisionOn(material, item)]),
        ),
        ...quotes.map((evidence) => quoteBlock(material, evidence)),
        ...(criteria.length > 0 ? [paragraph(id, say.doneWhen), criteria] : []),
        ...(hasOwnWords(item) ? [paragraph(id, `*${say.byPerson}*`)] : []),
      ];
    });
}

/** Only what is out of the ordinary, so that the sections do not all read alike. */
function findings({ say }: Material, { trend, contrasts, inPeriod }: Item): string[] {
  const { inBursts, grave, votes, count } = inPeriod;
  return [
    ...(grave > 0 ? [say.graveAmong(grave)] : []),
    ...(trend && trend.direction !== "unclear"
      ? [say.trend(trend.direction, say.countOf(trend.before), say.countOf(trend.now))]
      : []),
    ...(trend?.withheld
      ? [say.withheld(trend.withheld, shareGrew(trend), say.countOf(trend.before), say.countOf(trend.now))]
      : []),
    ...contrasts.map((contrast) =>
      say.contrast({ ...contrast, column: inline(contrast.column), value: inline(contrast.value) }),
    ),
    ...(inBursts > 0 ? [say.inBursts(inBursts)] : []),
    ...(votes !== null && votes >= Math.max(LEAST_VOTES, VOTES_PER_ROW * count) ? [say.votes(votes)] : []),
  ];
}
