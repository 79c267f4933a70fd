import { parseReference } from "../../../config/index.ts";
import type { Resolved, Scope } from "../../../evaluate/index.ts";
import { keyOf, type Traversal } from "../../../syntax/index.ts";
import { partAt, withMarks } from "../../../values/index.ts";
import { checkReferences } from "./check-references.ts";
import type { EvalContext } from "./eval-context.ts";
import type { Take } from "./replay.ts";

/** The address of a value in the module, or true for `count` and `each`. */
type Holder = string | boolean;

/** What a reference gave, so that a later walk can tell if it would give the same. */
interface Read {
  readonly traversal: Traversal;
  readonly narrowed: Resolved;
  /** The variable, local, resource or repetition that it names, and the last of that which was found to give the same. */
  readonly holder: Holder;
  whole: object | undefined;
}

/** All that an expression, or the blocks of one type, were evaluated from. */
export interface Reading {
  readonly written: unknown;
  readonly reads: Read[];
  /** The references in the content of each dynamic block that made a block. */
  contents: (readonly Traversal[])[] | undefined;
}

/** Plays back the first of the `earlier` takes that still holds. Failing that, it evaluates and notes what is read. */
export function evaluateOnce<Result>(
  evalContext: EvalContext,
  written: unknown,
  earlier: readonly (Take<Result, Reading> | undefined)[],
  evaluate: (scope: Scope, reading: Reading) => Result,
): Take<Result, Reading> {
  const { replay } = evalContext.walk;
  for (const kept of earlier) {
    if (
      !kept ||
      !replay.memo!.comparer.identical(kept.inputs.written, written) ||
      !stillHolds(kept.inputs, evalContext)
    )
      continue;
    replay.play(kept);
    return kept;
  }
  const reading: Reading = { written, reads: [], contents: undefined };
  return replay.take(reading, () => evaluate(noting(evalContext, reading.reads), reading));
}

/** Nothing is reported or traced: what does not hold is evaluated again, which does both. */
export function stillHolds({ reads, contents }: Reading, evalContext: EvalContext): boolean {
  for (const read of reads) if (!readsTheSame(read, evalContext)) return false;
  return !contents || contents.every((traversals) => checkReferences(traversals, evalContext.untraced()).length === 0);
}

function noting(evalContext: EvalContext, reads: Read[]): Scope {
  let noted: Set<Traversal> | undefined;
  const resolve = (traversal: Traversal): Resolved => {
    const resolved = evalContext.resolve(traversal);
    if ((noted ??= new Set()).has(traversal)) return resolved;
    noted.add(traversal);
    const holder = holderOf(traversal);
    reads.push({ traversal, narrowed: narrowed(resolved), holder, whole: wholeOf(holder, evalContext) });
    return resolved;
  };
  const has = (name: string): boolean => evalContext.providers!.has(name);
  return { host: evalContext.host, instance: evalContext.instance, providers: { has }, resolve };
}

function holderOf(traversal: Traversal): Holder {
  const reference = parseReference(traversal);
  const { kind } = reference;
  return kind === "var" || kind === "local" || kind === "resource"
    ? reference.address
    : kind === "count" || kind === "each";
}

function wholeOf(holder: Holder, { module, around }: EvalContext): object | undefined {
  return typeof holder === "string" ? module.values.get(holder) : holder ? around.repetition : undefined;
}

function readsTheSame(read: Read, evalContext: EvalContext): boolean {
  const whole = wholeOf(read.holder, evalContext);
  if (whole && whole === read.whole) return true;
  const earlier = read.narrowed;
  const { value, rest, address, diagnostics } = narrowed(evalContext.resolve(read.traversal));
  if (diagnostics || address !== earlier.address || rest.length !== earlier.rest.length) return false;
  if (!evalContext.walk.replay.memo!.comparer.identical(earlier.value, value)) return false;
  read.whole = whole;
  return true;
}

/** Whoever reads a resource's id is not touched by a change to its tags. */
function narrowed(resolved: Resolved): Resolved {
  const { value, rest, address, diagnostics } = resolved;
  const part = rest[0] && value.kind !== "set" ? partAt(value, keyOf(rest[0])) : undefined;
  return part ? narrowed({ value: withMarks(part, value.marks), rest: rest.slice(1), address, diagnostics }) : resolved;
}
