import {
  lineText,
  type Finding,
  type Line,
  type LinkStep,
  type Session,
  type StepName,
  type Story,
} from "../core/internal.ts";

/** The output that a line is printed in. */
export type PrintoutName = NonNullable<LinkStep["line"]>["plan"];

/** A line as the user saw it, which may have been before the last edit. */
export interface SeenLine {
  readonly printout: PrintoutName;
  readonly line: Line;
  /** Its position in the printout, from 0. */
  readonly number: number;
}

/** What the steps are about: a story as a link names it, or a line that was chosen. */
export type StoryRequest = LinkStep | SeenLine;

export interface Told extends Story {
  /** The line that the story was reached from. `index` counts only the lines of the same object. */
  readonly chosen?: SeenLine & { readonly index: number };
  /** Without that, the line of the plan that prints its argument. */
  readonly line?: number;
}

/** The console's text, if the steps are about that. It may call for function libraries that the scenario does not. */
export function typedInConsole({ kind, address, attribute }: StepName): string | undefined {
  return kind === "expression" && address === "console" ? attribute : undefined;
}

/** Undefined if the scenario has no such story. `findings` come before all other stories. */
export function storyFor(request: StoryRequest, session: Session, findings: readonly Finding[]): Told | undefined {
  if ("printout" in request) {
    const number = follow(request, linesOf(session, request.printout));
    return storyOfLine(session, request.printout, number);
  }
  const isNamed = (story: StepName | undefined): boolean => story?.kind === request.kind && isAbout(story, request);
  // The link may be from a release of whyplan that printed other lines, so the story's name has the last word.
  const { line } = request;
  const numbers = line ? numbersOf(linesOf(session, line.plan), line.address) : [];
  const ofLine = line && storyOfLine(session, line.plan, numbers[line.index]);
  if (isNamed(ofLine)) return ofLine;
  const named = findings.find(isNamed) ?? session.explain().causes.find(isNamed) ?? session.story(request);
  if (named) return placed(named, session);
  // Links of format 1 name no line.
  for (const printout of ["plan", "next"] as const) {
    for (const number of numbersOf(linesOf(session, printout), request.address)) {
      const story = storyOfLine(session, printout, number);
      if (isNamed(story)) return story;
    }
  }
  return undefined;
}

/** When an edit ends a story, one about the same argument takes over, and failing that the first finding. */
export function successorOf(
  request: StoryRequest | undefined,
  session: Session,
  findings: readonly Finding[],
): Told | undefined {
  const isSame = (story: StepName): boolean => request !== undefined && "kind" in request && isAbout(story, request);
  const other = session.explain().stories.find(isSame);
  const story = findings.find(isSame) ?? (other && session.story(other)) ?? findings[0];
  return story && placed(story, session);
}

function isAbout({ address, attribute }: StepName, other: StepName): boolean {
  return address === other.address && attribute === other.attribute;
}

function placed(story: Story, session: Session): Told {
  const [name] = story.attribute.split(/[.[]/);
  const line = session.plan().lines.findIndex(({ address, path }) => address === story.address && path?.[0] === name);
  return line === -1 ? story : { ...story, line };
}

export function linesOf(session: Session, printout: PrintoutName): readonly Line[] {
  if (printout === "plan") return session.plan().lines;
  return (printout === "apply" ? session.apply() : session.apply()?.next)?.lines ?? [];
}

function numbersOf(lines: readonly Line[], address: string | undefined): number[] {
  return address === undefined ? [] : lines.flatMap((line, number) => (line.address === address ? number : []));
}

function storyOfLine(session: Session, printout: PrintoutName, number: number | undefined): Told | undefined {
  if (number === undefined) return undefined;
  const lines = linesOf(session, printout);
  const line = lines[number]!;
  const story =
    printout === "apply"
      ? session.apply()?.stories.find(({ address }) => address === line.address)
      : session.why(line, printout);
  return (
    story && { ...story, chosen: { printout, line, number, index: numbersOf(lines, line.address).indexOf(number) } }
  );
}

/**
 * Where a line is now. An edit may have moved it, changed its value, or given its element another place in a set, so
 * among the lines of its object the same text counts most, then the same path, then nearness.
 */
function follow({ line: seen, number }: SeenLine, lines: readonly Line[]): number | undefined {
  const words = (line: Line): string => lineText(line).replaceAll(/\s+/g, " ");
  const place = ({ path, side }: Line): string => JSON.stringify([path, side]);
  const argument = ({ path = [] }: Line): string => String(path.filter((step) => typeof step === "string"));
  const likeness = (line: Line): number =>
    2 * Number(words(line) === words(seen) && argument(line) === argument(seen)) + Number(place(line) === place(seen));
  return numbersOf(lines, seen.address)
    .map((other) => ({ other, score: likeness(lines[other]!) }))
    .filter(({ other, score }) => score > 0 && lines[other]!.drift === seen.drift)
    .toSorted((a, b) => b.score - a.score || Math.abs(a.other - number) - Math.abs(b.other - number))[0]?.other;
}
