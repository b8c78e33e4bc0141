import type { Statement } from "../language";
import { NOT, plainText } from "../language/words";
import type { Role } from "../vocabulary";
import { type Heading, headingsOf } from "./headings";
import { isStated, type Mention } from "./mentions";
import { countSigns, holdsAll, isDenial, needsOf, type Test } from "./signs";
import type { Material, Space } from "./space";
import { isAbout, type Subject, type SubjectFinder } from "./subjects";
import { symptomsOf } from "./symptoms";
import { centreOf, dot, rankBy, type Vector, vectorAt } from "./vectors";

const MENTIONS_READ = 200;
/** Only the clauses that promise most are embedded. */
const SHORTLIST = 20;
/** The share of the mentions that a clause must cover to be the title: less, the less a subject would cover. */
const COVERAGE = { most: 0.5, ofSubject: 0.75, least: 0.35 };
/** And each of its words must be in this share of them. */
const MIN_WORD_SHARE = 0.2;
/** A sentence this alike says what a clause says, in whatever words. The multilingual encoder's cosines run higher. */
const PARAPHRASE = { monolingual: 0.66, other: 0.72 };
/** One that holds all its words need only come within this of the likeness of neighbours. */
const SAME_WORDS = 0.2;
/**
 * A subject that under half of its group hold, or only a few mentions, must not be one that only sets the scene.
 * Least of all if it stands alone, with no symptom to show.
 */
const MIN_FOCUS = { underHalf: 0.27, few: 0.22, alone: 0.35 };
const FEW = 20;

export interface Title {
  name: string;
  /** Whether it can be seen to be true of a sentence. */
  covers: Test;
  /** The share of its group's mentions that it covers. */
  share: number;
  subject: Subject | null;
  /** Whether it names only a subject, with examples, since no one clause is true of most. */
  broad: boolean;
  /** Those examples. */
  symptoms: Test[];
  /** Of the best few clauses together, since which of them is first is partly chance. */
  vector: Vector;
}

export interface Setting {
  role: Role;
  material: Material;
  space: Space;
  findSubjects: SubjectFinder;
}

/**
 * A clause of the group's own that is true of most of it or, failing that, its subject and what is most
 * often said of that. Null if its mentions have neither in common.
 */
export async function titleOf(all: Mention[], setting: Setting): Promise<Title | null> {
  const { role, material, space } = setting;
  const { language } = material;
  const step = Math.max(1, all.length / MENTIONS_READ);
  const sample = all.filter((_, at) => at % step < 1);
  const centre = centreOf(sample.map((mention) => space.meaningOf(mention)));
  // A sentence that only sets the scene can stand for a problem, but never for praise.
  const counts: Test = (one) => role === "problem" || isStated(one, role);
  const mentions = sample.map((mention) => mention.filter(counts));
  const shareOf = (test: Test) => mentions.filter((mention) => mention.some(test)).length / mentions.length;
  const subjects = await setting.findSubjects(mentions, all.length);
  const subject = subjects.find(({ noun }) => noun) ?? null;
  const onSubject: Test = (one) => counts(one) && subject !== null && isAbout(subject, one);
  const share = shareOf(onSubject);
  const typicality = (one: Statement) =>
    dot(vectorAt(material.embeddings, one.slot), centre) + 0.3 * Number(onSubject(one));
  const typical = mentions.flatMap((mention) => rankBy(mention, typicality).slice(0, 2));

  const headings = headingsOf(typical, role);
  // A paraphrase bears out the gist of a clause, but not one writer's "since Tuesday".
  const held = countSigns(mentions);
  const isShared = ({ needs }: Heading) =>
    needs.every(
      (need) => isDenial(need) || (held.get(need) ?? 0) >= Math.max(2, MIN_WORD_SHARE * mentions.length),
    );
  const clauses = await judgeClauses(
    headings.filter(
      (one) => (space.stock || isShared(one)) && (role === "strength" || !isBare(one, subject)),
    ),
    { ...setting, centre, shareOf, counts },
  );
  const enough = Math.max(
    COVERAGE.least,
    Math.min(COVERAGE.most, subjects[0]?.noun ? COVERAGE.ofSubject * share : 0),
  );
  const best = clauses[0]?.merit ?? 0;
  // Stock questions are in the first person, and have no better wording to offer.
  const clause = clauses.find(
    (one) => one.share >= enough && one.merit >= best - 1 && (one.reads || space.stock),
  );
  const vector = centreOf(clauses.slice(0, 3).map((one) => one.vector));
  const sharp = { subject, vector, broad: false, symptoms: [] };
  const isFew = share * all.length < FEW;
  const leastFocus =
    share < COVERAGE.most || (isFew && role === "strength") ? MIN_FOCUS.underHalf : isFew ? MIN_FOCUS.few : 0;
  const doubtful = !subject || (!subject.aspect && subject.focus < leastFocus);
  // Praise is alike in tone whatever it is for, so there even a clause needs a subject.
  if (doubtful && role === "strength" && all.length < 2 * FEW) return null;

  const aspect = role === "problem" && !space.stock && share >= COVERAGE.most ? subject?.aspect : null;
  if (aspect?.title && !(clause && saysMore(clause, aspect.patterns[language]))) {
    return { ...sharp, name: aspect.title[language], covers: onSubject, share };
  }
  if (clause) return { ...sharp, name: clause.name, covers: clause.covers, share: clause.share };
  if (doubtful) return null;

  const symptoms = symptomsOf(subject, typical.filter(onSubject), { headings, role, language });
  const listed = symptoms.map(({ text }) => text);
  if (listed.length === 0 && isFew && !space.stock && subject.focus < MIN_FOCUS.alone) return null;
  const name = broadName(subject.label, listed, role, language);
  return {
    ...sharp,
    name,
    covers: onSubject,
    share,
    broad: true,
    symptoms: symptoms.map(({ test }) => test),
  };
}

/** The headings that promise most, each with the share of the mentions that it covers, the best first. */
async function judgeClauses(
  headings: Heading[],
  {
    material,
    space,
    centre,
    shareOf,
    counts,
  }: Setting & { centre: Vector; shareOf(test: Test): number; counts: Test },
) {
  const worthOf = (share: number) => 2 * Math.min(COVERAGE.most, share);
  const promise = ({ merit, needs }: Heading) => merit + worthOf(shareOf((one) => holdsAll(one, needs)));
  const shortlist = rankBy(headings, promise).slice(0, SHORTLIST);
  const vectors = await material.encoder.embed(shortlist.map(({ name }) => name));
  const paraphrase = PARAPHRASE[material.monolingual ? "monolingual" : "other"];
  const clauses = shortlist.map((heading, at) => {
    const vector = vectorAt(vectors, at);
    const covers: Test = (one) =>
      counts(one) &&
      dot(vectorAt(material.embeddings, one.slot), vector) >=
        (holdsAll(one, heading.needs) ? space.closeness - SAME_WORDS : paraphrase);
    const share = shareOf(covers);
    return {
      ...heading,
      vector,
      covers,
      share,
      merit: heading.merit + 4 * dot(vector, centre) + worthOf(share),
    };
  });
  return rankBy(clauses, ({ merit }) => merit);
}

/** "Doesn't give any photos" holds no term but its subject, and is still only one thing that may be said of photos. */
function isBare({ needs }: Heading, subject: Subject | null): boolean {
  if (!subject || subject.aspect) return false;
  const own = new Set([...subject.signs, ...needsOf(subject.label), NOT]);
  return needs.every((need) => own.has(need));
}

/** Whether the clause has a topic besides the words of an aspect. */
function saysMore({ name, needs }: Heading, aspect: RegExp): boolean {
  const plain = plainText(name);
  const own = plain.match(new RegExp(aspect, "g"))?.flatMap(needsOf) ?? [];
  const rest = needsOf(plain.replace(new RegExp(aspect, "g"), " "));
  return rest.some((need) => needs.includes(need) && !own.includes(need) && !isDenial(need));
}

function broadName(label: string, symptoms: string[], role: Role, language: "en" | "zh"): string {
  if (symptoms.length > 0)
    return language === "zh"
      ? `${label}：${symptoms.join("、")}等`
      : `${label}: ${symptoms.join(", ")}, etc.`;
  if (role === "strength") return label;
  return language === "zh" ? `${label}：多种问题` : `${label}: various problems`;
}
