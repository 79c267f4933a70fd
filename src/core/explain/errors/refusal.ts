import { groupBy, isFailure, type Diagnostic, type Phase, type Range } from "../../base/index.ts";
import type { Suspect } from "../finding.ts";
import { perInquiry, type Inquiry } from "../inquiry.ts";
import { withoutKeys } from "../read/address.ts";
import type { Argument } from "../read/flow.ts";
import { rangeKey, within } from "../read/source.ts";
import { surroundingsOf } from "../read/surroundings.ts";
import { perTrace, type Trace } from "../read/trace.ts";
import { occurrencesOf, type Occurrence } from "../stepper/occurrences.ts";
import { errorKey } from "../stepper/reductions.ts";

/** A simulated error, with the evaluation in which it arose. */
export interface Refusal {
  readonly trace: Trace;
  readonly error: Diagnostic;
  readonly argument: Argument;
  /** Absent for an error that is found without evaluating, such as a bad reference or a misplaced block. */
  readonly occurrence?: Occurrence;
}

export type Told = ReturnType<Suspect["tell"]>;

/** A flood of errors has few causes, and the findings of one kind are cut off long before this. */
const MOST_ERRORS = 2000;

function isTerraforms(diagnostic: Diagnostic): boolean {
  return isFailure(diagnostic) && !diagnostic.unsupported;
}

/** The errors of the simulated plan, of its apply, and of the plan after that. */
export const refusalsOf = perInquiry(({ plan, trace }): Refusal[] => {
  if (!trace || plan.readFrom) return [];
  const { applied, next } = trace.history;
  const phases = [
    [trace.phase, plan],
    ["apply", applied],
    ["next", next],
  ] as const;
  return phases.flatMap(([phase, outcome]) =>
    (outcome?.diagnostics ?? [])
      .filter(isTerraforms)
      .slice(0, MOST_ERRORS)
      .map((error) => refusalOf(trace, error, phase)),
  );
});

function refusalOf(trace: Trace, error: Diagnostic, phase: Phase): Refusal {
  const range =
    (error.range?.end === 0 ? undefined : error.range) ??
    error.operands?.edges?.find((edge) => edge.range)?.range ??
    placeFor(trace, error);
  const occurrence = error.code === "cycle" ? undefined : occurrenceOf(trace, error, phase);
  const around = range && surroundingsOf(trace, range);
  const named =
    /argument|block/.test(error.code ?? "") && error.code !== "argument-type" && error.code !== "argument-count"
      ? error.operands?.name
      : undefined;
  const path = named && around?.path.at(-1) !== named ? [...(around?.path ?? []), named] : (around?.path ?? []);
  const site = occurrence?.site;
  const argument = site
    ? { address: site.address, path: site.attribute ?? (occurrence.attribute === "" ? [] : path), range }
    : { address: error.address ?? around?.address ?? "", path, range };
  return { trace, error, argument, occurrence };
}

/** Terraform gives some errors no place. They get that of the first thing that they name, in the files or the state. */
function placeFor({ source, history }: Trace, { address, title, detail }: Diagnostic): Range | undefined {
  const named =
    `${address ?? ""} ${title} ${detail}`.match(
      /\b(?:module\.[\w-]+(?:\[.*?\])?\.)*(?:data\.)?(?:module|[a-z\d]+_\w+)\.[\w-]+/g,
    ) ?? [];
  const declared = named.map((each) => (source.resource(each) ?? source.call(each))?.range).find(Boolean);
  if (declared) return declared;
  const words = [
    ...named.map(withoutKeys),
    ...named.map((each) => `"${each.split(".").at(-1)}"`),
    ...(`${title} ${detail}`.match(/"[\w-]+"/g) ?? []),
    ...(/\]\.([\w-]+)$/.exec(title)?.slice(1) ?? []),
  ];
  const files = [...history.files].filter(([file]) => /\.(tf|tofu|tfstate)(\.json)?$/.test(file));
  for (const word of words) {
    for (const [file, text] of files) {
      const start = text.indexOf(word);
      if (start !== -1) return { file, start, end: start + word.length };
    }
  }
  return files[0] && { file: files[0][0], start: 0, end: 0 };
}

const failedOccurrences = perTrace(() => new Map<Phase, Map<string, Occurrence>>());
const candidatesOf = perTrace(() => new Map<string, Occurrence[]>());

/** The values that were refused by an argument's type, or by `count` or `for_each`. */
const refusedValues = perTrace((trace) => {
  const values = new Set<unknown>();
  for (const phase of ["validate", "plan", "apply", "next"] as const) {
    for (const { event } of trace.events("argument-set", phase)) if (!event.converted) values.add(event.written);
    for (const { event } of trace.events("instances-expanded", phase)) if (!event.keys) values.add(event.value);
  }
  return values;
});

function occurrenceOf(trace: Trace, error: Diagnostic, phase: Phase): Occurrence | undefined {
  const occurrences = occurrencesOf(trace);
  const failed = failedOccurrences(trace);
  if (!failed.has(phase)) {
    // Values from tfvars files are evaluated before validation, in the phase of the plan.
    const all = [...new Set([phase, "plan"] as const)].flatMap((each) =>
      [...occurrences.inPhase(each).values()].flat(),
    );
    failed.set(
      phase,
      new Map(all.toReversed().flatMap((each) => each.event.diagnostics.map((own) => [errorKey(own), each] as const))),
    );
  }
  const own = failed.get(phase)!.get(errorKey(error));
  if (own || !error.range) return own;

  const { code, operands } = error;
  const { address, attribute } = surroundingsOf(trace, error.range);
  if (code === "variable-type" && operands?.name) return occurrences.definition(operands.name, phase);
  if (code === "sensitive-refused" && operands?.by === "output") {
    const instance = [...occurrences.inPhase(phase).keys()].find((each) => withoutKeys(each) === address);
    return occurrences.definition(instance ?? address, phase);
  }
  if (attribute?.name === "default" && address.includes("var."))
    return occurrences.at(address).find(({ event }) => within(error.range, event.expression.range));

  const range = code === "condition-failed" ? (operands?.origin ?? error.range) : error.range;
  const known = candidatesOf(trace);
  const key = `${phase} ${rangeKey(range)}`;
  if (!known.has(key)) known.set(key, occurrences.around(range, [phase]));
  const candidates = known.get(key)!;
  return (
    candidates.find(({ site, event: { value } }) =>
      code === "condition-failed"
        ? value.kind === "bool" && !value.value
        : error.address
          ? site.address === error.address
          : refusedValues(trace).has(value),
    ) ?? candidates[0]
  );
}

function isUnset({ error: { code } }: Refusal): boolean {
  return code === "missing-argument" || code === "too-few-blocks";
}

/** One mistake often gives several errors in one block. Those have the same key here. */
function mistakeOf(refusal: Refusal, all: readonly Refusal[]): unknown {
  const {
    error: { code, operands = {} },
    argument: { address },
  } = refusal;
  // A name that is misspelt or misplaced leaves a required one unset.
  const isCause = (other: Refusal): boolean =>
    !isUnset(other) &&
    other.argument.address === address &&
    [other.error.operands?.near, other.error.operands?.name].includes(operands.name);
  if (isUnset(refusal)) return all.find(isCause) ?? refusal;
  if (code === "no-repetition" || code === "undeclared")
    return `${code} ${address} ${code === "undeclared" ? operands.name : ""}`;
  const isOfValue = code === "no-attributes" || code === "null-value";
  return isOfValue && operands.origin ? `${code} ${address} ${rangeKey(operands.origin)}` : refusal;
}

/** The suspects of a rule that explains the simulated errors which pass a test. */
export function suspectsFor(
  inquiry: Inquiry,
  isOwn: (error: Diagnostic) => boolean,
  tell: (refusal: Refusal) => Told,
): Suspect[] {
  const own = refusalsOf(inquiry)
    .filter(({ error }) => isOwn(error))
    .toSorted((a, b) => Number(isUnset(a)) - Number(isUnset(b)));
  return [...groupBy(own, (refusal) => mistakeOf(refusal, own)).values()].map((alike) => ({
    argument: alike[0]!.argument,
    errors: alike.map(({ error }) => error),
    tell: () => tell(alike[0]!),
  }));
}
