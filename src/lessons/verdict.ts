import { STATE_FILE, type Finding, type PlanResult, type Scenario } from "../core/light.ts";
import type { Lesson } from "./lesson.ts";

/** `unproved`: the finding is gone, but that does not show a fix. */
export type Verdict =
  | { readonly is: "open" }
  | { readonly is: "fixed"; readonly still?: string }
  | { readonly is: "unproved"; readonly why: string };

const COMMENT_OR_STRING = /("(?:[^"\\\n]|\\.)*")|(?:#|\/\/).*|\/\*[^]*?\*\//g;
const DECLARATION = /^\s*(?:resource +"([\w-]+)"|(module|output)) +"([\w-]+)"|\bnew ([\w.]+)\(/gm;

/** A fix may well replace one of these by another. */
const META_ARGUMENTS = ["count", "for_each", "depends_on"];

function codeOf(files: Scenario["files"]): string {
  const texts = Object.entries(files).flatMap(([path, text]) => (/\.(tf|ts|py)$/.test(path) ? text : []));
  return texts.join("\n").replaceAll(COMMENT_OR_STRING, "$1");
}

/** The names of its resources, modules and outputs, and of the argument that the lesson is about. */
function partsOf(files: Scenario["files"], { finding }: Lesson): string[] {
  const code = codeOf(files);
  const [argument = ""] = finding?.attribute.split(/[.[]/) ?? [];
  const isSet = !META_ARGUMENTS.includes(argument) && code.split(/[^\w-]+/).includes(argument) && argument !== "";
  return [
    ...Array.from(code.matchAll(DECLARATION), (match) => match.slice(1).filter(Boolean).join(".")),
    ...(isSet ? [argument] : []),
  ];
}

/** What a fix is tried against. Applying a harmful plan also ends its finding. */
function startingPoint({ files, targets, destroy }: Scenario): string {
  return JSON.stringify([files[STATE_FILE], targets ?? [], destroy ?? false]);
}

/** Whether the reader's scenario, with this plan and these findings, has fixed the lesson's finding. */
export function verdictOn(
  lesson: Lesson,
  scenario: Scenario,
  outcome: PlanResult["outcome"],
  findings: readonly Pick<Finding, "kind" | "title">[],
): Verdict {
  const unproved = (why: string): Verdict => ({ is: "unproved", why });
  if (findings.some(({ kind }) => kind === lesson.finding?.kind)) return { is: "open" };
  const fixed = partsOf({ ...lesson.scenario.files, ...lesson.fix?.files }, lesson);
  const present = partsOf(scenario.files, lesson);
  const missing = partsOf(lesson.scenario.files, lesson).find(
    (part) => fixed.includes(part) && !present.includes(part),
  );
  if (missing) return unproved(`The finding is gone, but so is \`${missing}\`.`);
  if (outcome === "errors" || outcome === "refused") return unproved("The plan now fails for another reason.");
  if (startingPoint(scenario) !== startingPoint(lesson.scenario))
    return unproved(
      "This plan has no such finding, but it starts from another state or other options than the lesson’s.",
    );
  // A lesson's edit may mean to remove something.
  const other = findings.find(({ kind }) => kind !== "removed");
  if (other) return unproved(`That finding is gone, but there is another: ${other.title}.`);
  return { is: "fixed", ...(findings[0] && { still: findings[0].title }) };
}
