import { formatPath, type Path } from "../../base/index.ts";
import { boundValue, type Reduction } from "../../evaluate/index.ts";
import { keyOf, traversalsIn } from "../../syntax/index.ts";
import { isRecord, isSequence, partAt, visitDeep, withMarks, type Value } from "../../values/index.ts";
import { identityOf } from "../read/identity.ts";
import { definitionOf, joinName } from "./definitions.ts";
import type { Occurrence, Occurrences } from "./occurrences.ts";
import { chosenArm, keyText, operandsOf, partFor, turnsOf, unwrapped } from "./reductions.ts";

/** A part of the value of one expression within a larger one. */
export interface Spot {
  readonly occurrence: Occurrence;
  /** The expressions around it, outermost first. */
  readonly around: readonly Reduction[];
  readonly reduction: Reduction;
  readonly path: Path;
}

/** One named value on the way: a variable, a local, an output, an argument. */
export interface Hop {
  readonly name: string;
  readonly occurrence: Occurrence;
  readonly whole: Reduction;
  /** To the part that is followed, as far as it exists here. */
  readonly path: Path;
  /** The rest of the path, which is left out here and added by a variable's type. */
  readonly lacks: Path;
  /** The reference that leads further back, or else the expression that makes the part. */
  readonly end: Spot;
  /** The last expression here that made a new value of what it was given. */
  readonly maker?: Reduction;
  /** It is the `count` or `for_each` of what is read next. */
  readonly repeats: boolean;
}

/** The way that a value came. */
export interface Trail {
  /** From where it was written onwards. Empty if that is within the expression itself. */
  readonly hops: readonly Hop[];
  /** How far back it can be followed within the expression itself. */
  readonly end: Spot;
  readonly maker?: Reduction;
}

/** Says which operand to follow, where a value is computed from several. */
export type Preference = (value: Value) => boolean;

const MOST_HOPS = 24;
const MOST_SEARCHED = 5000;

/** A part of a value, with the marks of all that is around it. */
export function reach(value: Value, path: Path): Value | undefined {
  return path.reduce<Value | undefined>((whole, step) => {
    const part = whole && partAt(whole, isSequence(whole) ? Number(step) : String(step));
    return part && withMarks(part, whole.marks);
  }, value);
}

/** Follows a value back through references, for as long as an expression gives it. */
export function trailOf(occurrences: Occurrences, spot: Spot, prefers?: Preference): Trail {
  const { end, maker } = inward(spot, prefers);
  const hops: Hop[] = [];
  for (let from = end; hops.length < MOST_HOPS; from = hops[0]!.end) {
    const definition = definitionOf(occurrences, from.occurrence, from.reduction, from.path);
    if (!definition || hops.some(({ occurrence }) => occurrence === definition.occurrence)) break;
    const { name, occurrence, repeats = false } = definition;
    const whole = occurrences.reduction(occurrence);
    const { path, lacks } = located(
      whole.value,
      definition.path,
      repeats ? undefined : reach(from.reduction.value, from.path),
    );
    hops.unshift({
      name,
      occurrence,
      whole,
      path,
      lacks,
      repeats,
      ...inward({ occurrence, around: [], reduction: whole, path }, prefers),
    });
  }
  return { hops, end, maker };
}

/** `var.services.checkout.listeners[1]`. */
export function nameOfPart({ name, path }: Pick<Hop, "name" | "path">): string {
  return joinName(name, formatPath(path));
}

/** A variable's type may have sorted a set or filled in an attribute, so the path as read may not be the path as written. */
function located(whole: Value, path: Path, followed: Value | undefined): { path: Path; lacks: Path } {
  const direct = reach(whole, path);
  const found =
    followed && direct && identityOf(direct) === identityOf(followed) ? undefined : followed && pathTo(whole, followed);
  if (found) return { path: found, lacks: [] };
  const depth = path.findIndex((_, index) => !reach(whole, path.slice(0, index + 1)));
  if (depth === -1) return { path, lacks: [] };
  const holder = reach(whole, path.slice(0, depth))!;
  return { path: path.slice(0, depth), lacks: isRecord(holder) ? path.slice(depth) : [] };
}

/** Where a value of the same origin lies within another. */
export function pathTo(whole: Value, part: Value): Path | undefined {
  const identity = part.origin?.range && identityOf(part);
  let found: Path | undefined;
  let searched = 0;
  visitDeep(whole, (each, path) => {
    if (identity && !found && identityOf(each) === identity) found = path;
    return !!identity && !found && searched++ < MOST_SEARCHED;
  });
  return found;
}

/** Goes back as far as one expression allows: to a reference, or to what makes the value. */
export function inward(start: Spot, prefers?: Preference): { end: Spot; maker?: Reduction } {
  let spot = start;
  let maker: Reduction | undefined;
  for (;;) {
    const passed = passedFrom(spot);
    const next = passed ?? computedFrom(spot, prefers);
    if (
      !passed &&
      !["traversal", "tuple", "object"].includes(spot.reduction.expression.kind) &&
      spot.reduction.parts.length > 0
    )
      maker ??= spot.reduction;
    if (!next) return { end: spot, maker };
    spot = next;
  }
}

export function into(spot: Spot, part: Reduction | undefined, path: Path): Spot | undefined {
  return part && { ...spot, around: [...spot.around, spot.reduction], reduction: part, path };
}

/** The operand of which the value is a part as it stands. */
export function passedFrom(spot: Spot): Spot | undefined {
  const { reduction, path } = spot;
  const { expression } = reduction;
  const [step, ...rest] = path;
  const child = (written: Parameters<typeof partFor>[1], inner: Path): Spot | undefined =>
    into(spot, partFor(reduction, written), inner);
  switch (expression.kind) {
    case "wrap":
    case "parentheses":
      return child(expression.inner, path);
    case "tuple":
      return step === undefined ? undefined : child(expression.items[Number(step)], rest);
    case "object":
      return step === undefined
        ? undefined
        : child(expression.items.findLast(({ key }) => keyText(partFor(reduction, key)?.value) === step)?.value, rest);
    case "relative":
      return child(expression.source, [...expression.steps.map(keyOf), ...path]);
    case "index": {
      const key = partFor(reduction, expression.key)?.value;
      const picked = key?.kind === "number" && typeof key.value === "number" ? key.value : keyText(key);
      return child(expression.collection, picked === undefined ? [] : [picked, ...path]);
    }
    case "conditional": {
      const chosen = chosenArm(partFor(reduction, expression.condition)?.value);
      const arm =
        chosen === undefined ? undefined : child(chosen === 0 ? expression.whenTrue : expression.whenFalse, path);
      // Where the result is written in place, it is the condition that decides the value.
      return arm && (path.length > 0 || traversalsIn(arm.reduction.expression).length > 0) ? arm : undefined;
    }
    case "for": {
      const turns = step === undefined ? [] : turnsOf(reduction).filter(({ target }) => target === step);
      return expression.group
        ? into(spot, turns[Number(rest[0] ?? 0)]?.value, rest.slice(1))
        : into(spot, turns[0]?.value, rest);
    }
    case "splat": {
      const { each } = expression;
      const steps =
        each.kind === "relative" && each.source.kind === "item"
          ? each.steps.map(keyOf)
          : each.kind === "item"
            ? []
            : undefined;
      const source = partFor(reduction, expression.source);
      if (step === undefined || !steps || !source) return undefined;
      return into(spot, source, isSequence(source.value) ? [step, ...steps, ...rest] : [...steps, ...rest]);
    }
    case "call": {
      const followed = reach(reduction.value, path);
      for (const operand of followed ? operandsOf(reduction).toReversed() : []) {
        const found = operand.errors.length > 0 ? undefined : pathTo(operand.value, followed!);
        if (found) return into(spot, operand, found);
      }
      return undefined;
    }
    case "traversal":
    case "item":
      return elementOfLoop(spot);
    default:
      return undefined;
  }
}

/** For a name that a `for` binds, or the element of a splat: the collection, and this round's element in it. */
function elementOfLoop({ occurrence, around, reduction, path }: Spot): Spot | undefined {
  const { expression, rounds, scope } = reduction;
  const name = expression.kind === "traversal" ? expression.root : undefined;
  if (name !== undefined && !boundValue(scope, name)) return undefined;
  const depth = around.findLastIndex(
    ({ expression: outer, rounds: own }) =>
      own.length < rounds.length &&
      (name === undefined
        ? outer.kind === "splat"
        : outer.kind === "for" && [outer.keyName, outer.valueName].includes(name)),
  );
  const loop = around[depth];
  if (!loop) return undefined;
  const outer = { occurrence, around: around.slice(0, depth), reduction: loop, path };
  const [collection] = loop.parts;
  const round = Number(rounds[loop.rounds.length]);
  if (expression.kind !== "traversal")
    return into(outer, collection, isSequence(collection!.value) ? [round, ...path] : path);
  const { source } = turnsOf(loop)[round]!;
  const isValue = loop.expression.kind === "for" && loop.expression.valueName === name;
  return into(outer, collection, isValue ? [source, ...expression.steps.map(keyOf), ...path] : []);
}

/** The operand that says most about a new value: the preferred one, or else the first that reads a variable or a local. */
function computedFrom(spot: Spot, prefers?: Preference): Spot | undefined {
  const { reduction } = spot;
  const { kind } = reduction.expression;
  if (kind === "traversal") return undefined;
  const preferred = prefers && reduction.parts.find(({ value }) => prefers(value));
  if (preferred) return into(spot, preferred, []);
  if (kind === "tuple" || kind === "object") return undefined;
  // Of `a && b` and `a || b`, the side that decides.
  const { expression, value } = reduction;
  const isLogical = expression.kind === "binary" && (expression.operator === "&&" || expression.operator === "||");
  const decider = isLogical
    ? reduction.parts.find(
        (part) => chosenArm(part.value) === chosenArm(value) && traversalsIn(part.expression).length > 0,
      )
    : undefined;
  if (decider) return into(spot, decider, []);
  const operands =
    kind === "for" || kind === "splat" || kind === "conditional"
      ? operandsOf(reduction).slice(0, 1)
      : operandsOf(reduction);
  const roots = (operand: Reduction): string[] => traversalsIn(unwrapped(operand).expression).map(({ root }) => root);
  const chosen =
    operands.find((operand) => roots(operand).some((root) => root === "var" || root === "local")) ??
    operands.find((operand) => roots(operand).length > 0);
  return into(spot, chosen, []);
}
