import {
  hasCode,
  joinLines,
  load,
  openSession,
  positionAt,
  type Diagnostic,
  type Loader,
  type Session,
} from "../core/internal.ts";
import { BadExample, readExample, type Example } from "./example.ts";
import { fencesIn } from "./fences.ts";
import { openingStep, openingStory, scenarioOf } from "./opening.ts";

/** A way in which an example does not hold. */
export interface Failure {
  readonly text: string;
  /** The line of the page that has the mistake, if it is not the opening fence. */
  readonly line?: number;
}

export interface CheckedExample {
  /** The line of its opening fence. */
  readonly line: number;
  readonly failures: readonly Failure[];
  /** What the simulation had to assume, and so did not check. */
  readonly assumptions: readonly string[];
}

/** Runs each example of a Markdown page by itself, exactly as it is written. */
export async function checkExamples(markdown: string, loader: Loader): Promise<CheckedExample[]> {
  const checked: CheckedExample[] = [];
  for (const { info, text, line } of fencesIn(markdown)) {
    try {
      const example = readExample(info, text);
      if (example) checked.push({ line, ...(await check(example, line, loader)) });
    } catch (problem) {
      if (!(problem instanceof BadExample)) throw problem;
      checked.push({ line, failures: [{ text: problem.message }], assumptions: [] });
    }
  }
  return checked;
}

async function check(example: Example, fenceLine: number, loader: Loader): Promise<Omit<CheckedExample, "line">> {
  if (!hasCode(example.scenario)) throw new BadExample("It has no .tf file and no Pulumi program.");
  const scenario = await scenarioOf(example, loader);
  const session = openSession(scenario, await load(scenario, loader), { missingVariables: "error" });
  const { outcome, lines, diagnostics, assumptions, releases } = session.plan();
  if (outcome === "refused") throw new BadExample(joinLines(lines).trim());

  const lineOf = ({ range }: Diagnostic): number | undefined => {
    const inBlock =
      range && example.lines.get(range.file)?.[positionAt(scenario.files[range.file]!, range.start).line - 1];
    return inBlock && fenceLine + inBlock;
  };
  const errors = outcome === "errors" ? diagnostics.filter(isError) : [];
  const unclaimed = example.claims.errors.length > 0 ? [] : errors;
  const unused = Object.keys(scenario.providers ?? {}).filter(
    (name) => !Object.hasOwn(releases.providers, name) && session.choices(name).length === 0,
  );
  const failures: Failure[] = [
    ...unclaimed.map((error) => ({ text: `Error: ${error.title}\n${error.detail}`.trim(), line: lineOf(error) })),
    ...unused.map((name) => ({ text: `"${name}" is no option, and nothing here uses a provider of that name.` })),
  ];
  // After an error that was not meant, the other claims fail only because of it.
  if (unclaimed.length === 0) failures.push(...brokenClaims(example, session).map((text) => ({ text })));
  if (failures.length === 0 && (example.show || example.step)) openingStep(example, openingStory(example, session));
  return { failures, assumptions: assumptions.map(({ text }) => text) };
}

function isError({ severity }: Diagnostic): boolean {
  return severity === "error";
}

/** Terraform wraps long messages, and a value may be written on one line. */
function spaced(text: string): string {
  return text.replaceAll(/[\s│]+/g, " ").trim();
}

export function sameValue(printed: string, claimed: string): boolean {
  const tokens = (text: string): string => (text.match(/"(?:[^"\\]|\\.)*"|[\w.-]+|[^\s,]/g) ?? []).join(" ");
  return tokens(printed) === tokens(claimed);
}

function brokenClaims({ claims, show }: Example, session: Session): string[] {
  const broken: string[] = [];
  const listed = (what: string, names: readonly string[]): string =>
    names.length > 0 ? `has ${[...new Set(names)].join(", ")}` : `has no ${what}`;

  for (const text of claims.errors) {
    // If the plan fails, this is that failure. Otherwise it holds the errors of apply.
    const errors = session.nextPlan().diagnostics.filter(isError);
    if (errors.some(({ title, detail }) => spaced(`Error: ${title} ${detail}`).includes(spaced(text)))) continue;
    const titles = errors.map(({ title }) => `"${title}"`);
    broken.push(`It claims the error "${text}", but ${listed("error", titles)}.`);
  }
  for (const [what, claimed] of [
    ["finding", claims.findings],
    ["cause", claims.causes],
  ] as const) {
    for (const kind of claimed) {
      const kinds: readonly string[] = session.explain()[`${what}s`].map((found) => found.kind);
      if (kind === "none" ? kinds.length > 0 : !kinds.includes(kind))
        broken.push(`It claims ${kind === "none" ? `no ${what}` : `the ${what} ${kind}`}, but ${listed(what, kinds)}.`);
    }
  }
  for (const text of claims.prints) {
    if (!spaced(joinLines(session.plan().lines)).includes(spaced(text)))
      broken.push(`Its plan does not print "${text}".`);
  }
  if (show && claims.value) {
    const value = session.stepThrough({ subject: show })?.expression?.value;
    if (value === undefined || !sameValue(value, claims.value))
      broken.push(
        `It claims that ${show} is ${claims.value}, but it ${value ? `is ${spaced(value)}` : "has no value"}.`,
      );
  }
  return broken;
}
