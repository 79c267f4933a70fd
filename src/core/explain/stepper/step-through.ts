import { formatPath, type Diagnostic, type Path, type Range } from "../../base/index.ts";
import type { Reduction } from "../../evaluate/index.ts";
import { formatValue, SENSITIVE } from "../../render/index.ts";
import type { Expression } from "../../syntax/index.ts";
import { annotateParts, formatType, withMarks, type Value } from "../../values/index.ts";
import type { Picture } from "../draw/picture.ts";
import type { History } from "../history.ts";
import { withoutKeys } from "../read/address.ts";
import { within } from "../read/source.ts";
import { traceOf, type TracedOf } from "../read/trace.ts";
import type { Step, Story, StoryName } from "../step.ts";
import { definitionOf, EXPRESSION, intoOf, joinName, labelOf, storyName } from "./definitions.ts";
import { tellDestination } from "./destination.ts";
import { narrate } from "./narrate.ts";
import { Narrator } from "./narrator.ts";
import { isSameExpression, occurrencesOf, type Occurrence, type Occurrences } from "./occurrences.ts";
import { isLiteral, partFor, unwrapped } from "./reductions.ts";
import { pictureFor, standsInSecret } from "./secrecy.ts";

/** Which expression to step through. `instance` is the full address of one of a resource's or a module's instances. */
export type Asked =
  /** The one at a place in a file. With `end`, a selection. */
  | { readonly file: string; readonly offset: number; readonly end?: number; readonly instance?: string }
  /** `local.x`, `output.x`, `var.x`, `ADDRESS.attribute`, perhaps with a module before it and a path after it. */
  | { readonly subject: string; readonly instance?: string }
  /** That of a line of the plan. */
  | { readonly address: string; readonly path: Path }
  | { readonly console: string }
  /** A story by its name. The address may also be a whole subject, with an empty attribute. */
  | StoryName;

export const CONSOLE = "console";
const MOST_INSTANCES = 200;
const LONGEST_VALUE = 20_000;

/** A whole expression, or the part of its brackets and braces that `path` leads to. */
interface Found {
  readonly occurrence: Occurrence;
  readonly path: Path;
  /** A smaller part, to open at. */
  readonly wanted?: Range;
}

/** Evaluates console text with a trace, and gives what was traced or else the errors. */
export type EvaluateTraced = (text: string) => TracedOf<"expression"> | readonly Diagnostic[];

/** The steps of one expression. Undefined if Terraform did not evaluate one there. */
export function stepThrough(history: History, asked: Asked, evaluate: EvaluateTraced): Story | undefined {
  const trace = traceOf(history);
  const occurrences = occurrencesOf(trace);
  const typed =
    "console" in asked ? asked.console : "kind" in asked && asked.address === CONSOLE ? asked.attribute : undefined;
  if (typed !== undefined) {
    const traced = evaluate(typed);
    if (!("event" in traced)) return undefined;
    const occurrence = { event: traced.event, site: { phase: trace.phase, address: CONSOLE }, attribute: typed };
    return storyOf(occurrences, { occurrence, path: [] }, typed);
  }
  const found =
    "file" in asked
      ? atPlace(occurrences, { file: asked.file, start: asked.offset, end: asked.end ?? asked.offset }, asked.instance)
      : "subject" in asked
        ? bySubject(occurrences, asked.subject, asked.instance)
        : "console" in asked
          ? undefined
          : "path" in asked
            ? byName(occurrences, asked.address, formatPath(asked.path))
            : (byName(occurrences, asked.address, asked.attribute) ??
              bySubject(occurrences, joinName(asked.address, asked.attribute), undefined));
  return found && storyOf(occurrences, found);
}

/** The items of brackets or braces whose keys are plain to see. */
function entriesOf(expression: Expression): (readonly [string | number, Expression, Range])[] {
  if (expression.kind === "tuple") return expression.items.map((item, index) => [index, item, item.range]);
  if (expression.kind !== "object") return [];
  return expression.items.flatMap(({ key, value }) =>
    key.kind === "string" ? [[key.value, value, { ...value.range, start: key.range.start }] as const] : [],
  );
}

function ofInstance(candidates: readonly Occurrence[], instance: string | undefined): Occurrence | undefined {
  const chosen = candidates.filter(
    ({ site }) => instance && (site.address === instance || site.address.startsWith(`${instance}.`)),
  );
  const among = chosen.length > 0 ? chosen : candidates;
  return among.find(({ event }) => event.diagnostics.length > 0) ?? among[0];
}

function atPlace(occurrences: Occurrences, range: Range, instance: string | undefined): Found | undefined {
  const text = occurrences.trace.history.files.get(range.file) ?? "";
  // On an argument's name, its value is meant.
  const toValue = /^[\w-]*"?\s*=\s*(?![=>])/.exec(text.slice(range.start, range.start + 200))?.[0].length ?? 0;
  const value = { ...range, start: range.start + toValue, end: range.start + toValue };
  const occurrence = [range, value].map((each) => ofInstance(occurrences.around(each), instance)).find(Boolean);
  if (!occurrence) return undefined;
  const path: (string | number)[] = [];
  let { expression } = occurrence.event;
  for (;;) {
    const entry = entriesOf(expression).find(([, item, whole]) => within(range, whole) && !isLiteral(item));
    if (!entry) break;
    path.push(entry[0]);
    expression = entry[1];
  }
  return { occurrence, path, wanted: range.end > range.start && within(range, expression.range) ? range : undefined };
}

function bySubject(occurrences: Occurrences, subject: string, instance: string | undefined): Found | undefined {
  const { trace } = occurrences;
  const addresses = [...new Set([...occurrences.inPhase("plan").keys(), ...occurrences.inPhase("validate").keys()])];
  const isHead = (head: string): boolean =>
    subject === head || subject.startsWith(`${head}.`) || subject.startsWith(`${head}[`);
  const exact = addresses
    .filter(isHead)
    .toSorted((a, b) => b.length - a.length)
    .map((address) => [address, address] as const);
  const anyInstance = addresses.filter((address) => address.includes("[") && isHead(withoutKeys(address)));
  const candidates = [
    ...anyInstance
      .filter((address) => instance && (address === instance || address.startsWith(`${instance}.`)))
      .map((address) => [address, withoutKeys(address)] as const),
    // What only validation saw has no instance key, and comes after the instances that were planned.
    ...exact.filter(([address]) => occurrences.inPhase("plan").has(address)),
    ...anyInstance.map((address) => [address, withoutKeys(address)] as const),
    ...exact,
    ...(trace.source.variable(subject) ? [[subject, subject] as const] : []),
  ];
  for (const [address, head] of candidates) {
    const found = byName(occurrences, address, subject.slice(head.length).replace(/^\./, ""));
    if (found) return found;
  }
  // `module.a.x` is an output if there is one of that name, and otherwise an argument.
  const [, call, name] = /^(.*\bmodule\.[\w-]+(?:\[.*\])?)\.(?!output\.|var\.)([\w-]+)$/s.exec(subject) ?? [];
  return call
    ? (bySubject(occurrences, `${call}.output.${name}`, instance) ??
        bySubject(occurrences, `${call}.var.${name}`, instance))
    : undefined;
}

function byName(occurrences: Occurrences, address: string, attribute: string): Found | undefined {
  const isHead = (head: string): boolean =>
    head === "" || attribute === head || attribute.startsWith(`${head}.`) || attribute.startsWith(`${head}[`);
  const candidates = occurrences.at(address);
  const occurrence =
    candidates
      .filter((each) => isHead(each.attribute))
      .toSorted((a, b) => b.attribute.length - a.attribute.length)[0] ??
    // A block that is the only one of its type may be named without its position.
    candidates.find((each) => attribute !== "" && withoutKeys(each.attribute) === withoutKeys(attribute));
  if (!occurrence) return undefined;
  const path: (string | number)[] = [];
  let { expression } = occurrence.event;
  for (;;) {
    const entry = entriesOf(expression).find(([step]) =>
      isHead(joinName(occurrence.attribute, formatPath([...path, step]))),
    );
    if (!entry) return { occurrence, path };
    path.push(entry[0]);
    expression = entry[1];
  }
}

function storyOf(occurrences: Occurrences, { occurrence, path, wanted }: Found, typed?: string): Story {
  const { trace } = occurrences;
  const whole = occurrences.reduction(occurrence);
  const reduction = path.reduce<Reduction>(
    (outer, step) => partFor(outer, entriesOf(outer.expression).find(([key]) => key === step)?.[1]) ?? outer,
    whole,
  );
  const picture = pictureFor(trace, typed);
  picture.secret = standsInSecret(trace, occurrence);
  const narrator = new Narrator(
    picture,
    whole,
    (reference) => intoOf(definitionOf(occurrences, occurrence, reference)),
    wanted,
  );
  narrate(narrator, reduction);
  if (reduction === whole && whole.errors.length === 0)
    tellDestination(narrator, occurrences, occurrence, unwrapped(whole));

  const { range } = reduction.expression;
  const drawn = picture.board.done();
  const name =
    typed === undefined ? storyName(occurrence, path) : { kind: EXPRESSION, address: CONSOLE, attribute: typed };
  const alike =
    typed === undefined
      ? occurrences.inFile(occurrence.site.phase, range.file).filter((other) => isSameExpression(other, occurrence))
      : [];
  const listed = alike.slice(0, MOST_INSTANCES);
  const instances = (listed.includes(occurrence) || typed !== undefined ? listed : [...listed, occurrence]).map(
    (each) => ({ ...storyName(each, path), label: labelOf(each) }),
  );
  const outcome = reduction.errors.length === 0 && {
    value: printed(picture, reduction.value),
    type: picture.hides(reduction.value) ? undefined : formatType(reduction.value.type).slice(0, LONGEST_VALUE),
  };
  return {
    ...name,
    title: `How ${typed === undefined ? joinName(name.address, name.attribute) : picture.quote(range)} is evaluated`,
    range,
    ...drawn,
    expression: {
      source: picture.source(range),
      ...outcome,
      start: wanted && startingStep(drawn.steps, wanted),
      instances,
    },
  };
}

function printed(picture: Picture, value: Value): string {
  if (picture.secret) return SENSITIVE;
  const marked = (part: Value): Value =>
    picture.hides(part) ? withMarks(part, ["sensitive"]) : annotateParts(part, marked);
  const text = formatValue(marked(value));
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}

/** The first step within the selection, or else the one for the smallest part around it. */
function startingStep(steps: readonly Step[], wanted: Range): string | undefined {
  const size = ({ focus }: Step): number => focus!.range.end - focus!.range.start;
  const around = steps.filter(({ focus }) => within(wanted, focus?.range)).toSorted((a, b) => size(a) - size(b));
  return (steps.find(({ focus }) => within(focus?.range, wanted)) ?? around[0])?.key;
}
