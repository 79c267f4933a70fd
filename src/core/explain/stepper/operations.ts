import type { Reduction } from "../../evaluate/index.ts";
import { SUMMARIES } from "../../functions/summaries.ts";
import {
  isRecord,
  isSequence,
  keyedPartsOf,
  partAt,
  partsOf,
  sameType,
  visitDeep,
  type Value,
} from "../../values/index.ts";
import type { Look, Side } from "../draw/picture.ts";
import { excerpt } from "../draw/window.ts";
import { listing, shortType, withArticle } from "../draw/words.ts";
import { alike } from "../read/compare.ts";
import { identityOf } from "../read/identity.ts";
import type { Item } from "../step.ts";
import type { Narrator, Panel } from "./narrator.ts";
import { chosenArm, isLiteral, operandsOf, ownErrors, partFor, unwrapped } from "./reductions.ts";
import { conversionRemark, errorRemark, inWords, kindOf, takeoverRemark, unknownRemark } from "./remarks.ts";

/** Elements are followed through a function only among this many parts. */
const MOST_FOLLOWED = 2000;

export function resultItem(side: Side, reduction: Reduction, look: Look = {}): Item {
  const [error] = reduction.errors;
  return error ? { id: "error", text: error.title, state: "error", from: look.from } : side.item(reduction.value, look);
}

/** The operands in one column, and the result in the next, with a line from each element to where it went. */
function panelsFor(
  narrator: Narrator,
  reduction: Reduction,
  operands: readonly Reduction[],
  look: (operand: Reduction) => Look = () => ({}),
  result: Look = {},
): Panel[] {
  const { picture } = narrator;
  const given = picture.side();
  const items = excerpt("operands", operands, (operand, index) => {
    const note = operands.length > 1 && !isLiteral(operand.expression) ? narrator.name(operand) : undefined;
    const [error] = operand.errors;
    if (error) return { id: `error${index}`, text: error.title, note: narrator.name(operand), state: "error" };
    return given.item(operand.value, { note, depth: operands.length > 3 ? 0 : 3, ...look(operand) });
  });
  const made = picture.side(given);
  const item = resultItem(made, reduction, result);
  const from = made.isJoined([item]) ? item.from : items.map(({ id }) => id);
  const outcome = { title: "Result", items: [{ ...item, from }] };
  if (operands.length === 0) return [outcome];
  const title =
    operands.length === 1
      ? narrator.name(operands[0]!, "The")
      : reduction.expression.kind === "call"
        ? "Arguments"
        : "Parts";
  return [{ key: narrator.columnOf(operands), title, items }, outcome];
}

function outcomeOf(narrator: Narrator, reduction: Reduction, verb: string = "gives"): string {
  const name = narrator.name(reduction, "The");
  if (ownErrors(reduction).length > 0) return `${name} fails.`;
  if (reduction.errors.length > 0) return `${name} has no value, because a part of it failed.`;
  const { value } = reduction;
  const isWord = value.kind === "unknown" || narrator.picture.hides(value);
  // Where an operand makes it so, the remark on that says it all.
  if (
    isWord &&
    verb === "gives" &&
    takeoverRemark(narrator, reduction, operandsOf(reduction))?.includes("whole result")
  )
    return "";
  const { kind } = reduction.expression;
  if (!isWord && (kind === "tuple" || kind === "object"))
    return `The ${kind === "tuple" ? "brackets" : "braces"} make ${kindOf(narrator.picture, value)}.`;
  return `${name} ${isWord ? "is" : verb} ${inWords(narrator.picture, value)}.`;
}

export function tellValue(narrator: Narrator, reduction: Reduction): void {
  const { expression, value, errors } = reduction;
  const { picture } = narrator;
  const isReference = expression.kind === "traversal";
  if (isReference && errors.length === 0) narrator.noteReference(reduction);
  const written = `This is written out: it is ${inWords(picture, value)}.`;
  narrator.tell({
    label: isReference ? picture.quote(expression.range, 24) : "Written",
    caption: [
      isLiteral(expression) && errors.length === 0 ? written : outcomeOf(narrator, reduction, "is"),
      errors.length === 0 && unknownRemark(value, picture.quote(expression.range, 200)),
      errorRemark(narrator, reduction),
    ],
    panels: [{ title: narrator.name(reduction, "The"), items: [resultItem(picture.side(), reduction)] }],
    focus: reduction,
    into: narrator.intoOf(reduction),
  });
}

const LABELS = new Map(
  Object.entries({
    template: "Template",
    join: "Joined",
    tuple: "Tuple",
    object: "Object",
    index: "Picked",
    relative: "Picked",
  }),
);

/** An operator, an index, a template, or brackets and braces. */
export function tellOperation(narrator: Narrator, reduction: Reduction): void {
  const { expression, value } = reduction;
  const all = operandsOf(reduction);
  const operands = all.filter(
    (operand) => !(expression.kind === "template" || expression.kind === "object") || !isLiteral(operand.expression),
  );
  const isPicked = expression.kind === "index" || expression.kind === "relative";
  const picked = isPicked && all[0] ? pathOf(all[0].value, value) : undefined;
  const look = (operand: Reduction): Look =>
    picked && operand === all[0] ? { marked: [{ path: picked, note: "picked" }] } : {};
  narrator.tell({
    label: "operator" in expression ? expression.operator : (LABELS.get(expression.kind) ?? "Value"),
    caption: [
      outcomeOf(narrator, reduction),
      equalityRemark(reduction, all),
      expression.kind !== "template" && conversionRemark(narrator, reduction),
      takeoverRemark(narrator, reduction, all),
      errorRemark(narrator, reduction),
    ],
    panels: panelsFor(narrator, reduction, operands, look),
    focus: reduction,
  });
}

function pathOf(whole: Value, part: Value): readonly (string | number)[] | undefined {
  const identity = identityOf(part);
  let found: readonly (string | number)[] | undefined;
  visitDeep(whole, (each, path) => {
    if (!found && identity && path.length > 0 && identityOf(each) === identity) found = path;
    return !found && path.length < 2;
  });
  return found;
}

function equalityRemark({ expression, value }: Reduction, [left, right]: readonly Reduction[]): string | undefined {
  const compares = expression.kind === "binary" && (expression.operator === "==" || expression.operator === "!=");
  if (
    !compares ||
    !left ||
    !right ||
    value.kind !== "bool" ||
    left.value.kind === "null" ||
    right.value.kind === "null"
  )
    return undefined;
  const [a, b] = [shortType(left.value.type), shortType(right.value.type)];
  return a === b
    ? undefined
    : `Nothing is converted for ${expression.operator}, and ${withArticle(a)} never equals ${withArticle(b)}.`;
}

/** What became of the elements of a function's arguments, as their origins tell. */
interface Movement {
  readonly kept: ReadonlySet<string | undefined>;
  readonly dropped: readonly Value[];
  /** The keys of those that stood in a map or an object. */
  readonly names: ReadonlyMap<Value, string>;
  readonly reordered: boolean;
  /** The parts directly inside the result. */
  readonly top: ReadonlySet<string | undefined>;
}

function movementOf(args: readonly Value[], result: Value): Movement | undefined {
  const order: (string | undefined)[] = [];
  visitDeep(result, (part) => order.push(identityOf(part)) < MOST_FOLLOWED);
  if (order.length >= MOST_FOLLOWED) return undefined;
  const kept = new Set(order);
  kept.delete(undefined);
  const moved: (string | undefined)[] = [];
  const dropped: Value[] = [];
  const names = new Map<Value, string>();
  const holdsKept = (value: Value): boolean => kept.has(identityOf(value)) || [...partsOf(value)].some(holdsKept);
  const follow = (value: Value): void => {
    for (const [step, part] of keyedPartsOf(value)) {
      if (moved.length + dropped.length > MOST_FOLLOWED) return;
      if (kept.has(identityOf(part))) moved.push(identityOf(part));
      else if (holdsKept(part) || (isSequence(part) && part.items.length === 0)) follow(part);
      else if (part.kind !== "string" || !partAt(result, part.value)) {
        dropped.push(part);
        if (typeof step === "string") names.set(part, step);
      }
    }
  };
  args.forEach(follow);
  if (moved.length === 0) return undefined;
  const places = isSequence(result) ? moved.map((identity) => order.indexOf(identity)) : [];
  const reordered = args.length === 1 && places.some((place, index) => place < (places[index - 1] ?? 0));
  return { kept, dropped, names, reordered, top: new Set([...partsOf(result)].map(identityOf)) };
}

export function tellCall(narrator: Narrator, reduction: Reduction): void {
  const { expression, value, errors } = reduction;
  if (expression.kind !== "call") return;
  const { picture } = narrator;
  const operands = operandsOf(reduction);
  const name = expression.name.replace(/^core::/, "");
  const isHidden = picture.hides(value) || operands.some((operand) => picture.hides(operand.value));
  const movement =
    errors.length > 0 || isHidden
      ? undefined
      : movementOf(
          operands.map((operand) => operand.value),
          value,
        );
  const isCollection = isSequence(value) || isRecord(value);
  const dropped = isCollection && movement ? movement.dropped : [];
  const repeats =
    dropped.length > 0 &&
    dropped.every((part) => [...partsOf(value)].slice(0, 200).some((other) => alike(part, other))) &&
    isSequence(value);
  const look: Look = {
    opens: (record) =>
      !!movement &&
      !movement.kept.has(identityOf(record)) &&
      [...partsOf(record)].some((part) => movement.top.has(identityOf(part))),
    leaf: (part) => (dropped.includes(part) ? { state: "removed", note: repeats ? "a repeat" : undefined } : undefined),
  };
  const summary = SUMMARIES.get(name);
  narrator.tell({
    label: `${name}()`,
    caption: [
      summary &&
        `${name}() ${summary.startsWith("Whether") ? "tells" : "gives"} ${summary[0]!.toLowerCase()}${summary.slice(1)}`,
      expression.expandFinal && "The dots make an argument of each element.",
      errors.length > 0 || value.kind === "unknown" || picture.hides(value)
        ? outcomeOf(narrator, reduction)
        : `Here that is ${inWords(picture, value)}.`,
      dropped.length > 0 &&
        `It leaves out ${repeats ? "the repeat of " : ""}${listing(dropped, 3, (part) => [movement?.names.get(part), picture.text(part, 32)].filter(Boolean).join(" = "))}.`,
      movement?.reordered && "The order changes.",
      swallowedRemark(narrator, reduction, operands),
      conversionRemark(narrator, reduction),
      takeoverRemark(narrator, reduction, operands),
      errorRemark(narrator, reduction),
    ],
    panels: panelsFor(narrator, reduction, operands, () => look),
    focus: reduction,
  });
}

/** What `try` or `can` swallowed. */
function swallowedRemark(
  narrator: Narrator,
  { errors }: Reduction,
  operands: readonly Reduction[],
): string | undefined {
  const failed = errors.length > 0 ? [] : operands.filter((operand) => operand.errors.length > 0);
  if (failed.length === 0) return undefined;
  return `It swallows ${listing(failed, 3, (operand) => `"${operand.errors[0]!.title}" from ${narrator.name(operand)}`)}.`;
}

export function tellConditional(narrator: Narrator, reduction: Reduction): void {
  const { expression, value, errors } = reduction;
  if (expression.kind !== "conditional") return;
  const { picture } = narrator;
  const condition = partFor(reduction, expression.condition);
  const arms = [expression.whenTrue, expression.whenFalse].flatMap((arm) => partFor(reduction, arm) ?? []);
  const chosen = condition && !picture.hides(condition.value) ? chosenArm(condition.value) : undefined;
  const [yes, no] = arms.map((arm) => arm.value);
  const isTyped = (arm: Value | undefined): arm is Value => !!arm && arm.type.kind !== "dynamic";
  const differ = isTyped(yes) && isTyped(no) && !sameType(yes.type, no.type);
  const look = (arm: Reduction): Look => {
    const index = arms.indexOf(arm);
    const role = `if ${index === 0}${chosen === index ? ", chosen" : ""}`;
    return { note: `${role}: ${shortType(arm.value.type)}`, depth: 2, ...(chosen === 1 - index && { state: "muted" }) };
  };
  const [given, outcome] = panelsFor(narrator, reduction, arms, look);
  narrator.tell({
    label: "Conditional",
    caption: [
      condition &&
        chosen !== undefined &&
        `${narrator.name(condition, "The")} is ${chosen === 0}, so the ${chosen === 0 ? "first" : "second"} result is chosen.`,
      errors.length === 0 &&
        isTyped(value) &&
        arms.some((arm) => arm.value.kind === "null" && !isTyped(arm.value)) &&
        `null takes the type of the other result, ${shortType(value.type)}.`,
      differ &&
        errors.length === 0 &&
        `Both results must have one type: ${kindOf(picture, yes)} and ${kindOf(picture, no)} meet in ${shortType(value.type)}.`,
      conversionRemark(narrator, reduction),
      outcomeOf(narrator, reduction).replace(narrator.name(reduction, "The"), "The conditional"),
      takeoverRemark(narrator, reduction, condition ? [condition, ...arms] : arms),
      errorRemark(narrator, reduction),
    ],
    panels: outcome ? [{ ...given!, title: "Both results" }, outcome] : [given!],
    focus: reduction,
  });
}

export function tellSplat(narrator: Narrator, reduction: Reduction): void {
  const { expression, value, errors } = reduction;
  const source = expression.kind === "splat" ? partFor(reduction, expression.source) : undefined;
  if (expression.kind !== "splat" || !source) return tellValue(narrator, reduction);
  const { picture } = narrator;
  const taken = picture.quote({ ...expression.range, start: expression.markerRange.end });
  const isSingle = !["list", "set", "tuple", "dynamic"].includes(source.value.type.kind);
  const name = narrator.name(source);
  const attribute = /^\.([\w-]+)/.exec(taken)?.[1];
  const leaf: Look["leaf"] = (element) =>
    attribute && partAt(element, attribute) ? { text: picture.text(element, undefined, [attribute]) } : undefined;
  const panels = panelsFor(narrator, reduction, [source], () => ({ depth: isSingle ? 0 : 1, leaf }), { depth: 1 });
  // An attribute that the provider sets has no origin to follow, but a splat keeps every element in its place.
  const [before, after] = panels.map(({ items }) => items[0]!);
  const children = after!.children?.map((child, index) => ({
    ...child,
    from: [before!.children?.[index]?.id ?? before!.id],
  }));
  const failed = reduction.parts.find((part) => part !== source && part.errors.length > 0);
  narrator.tell({
    label: "Splat",
    caption: [
      source.value.kind === "null" && isSingle
        ? `${name} is null, which a splat turns into no elements.`
        : isSingle
          ? `${name} is not a list, so the splat first wraps all of it in a tuple of one.`
          : `The splat takes ${taken || "every element"}${taken && " from each element"} of ${name}.`,
      source.value.kind === "set" && "A set gives its elements in sorted order.",
      errors.length > 0 ? "That fails." : `The result is ${inWords(picture, value)}.`,
      takeoverRemark(narrator, reduction, [source]),
      errorRemark(narrator, reduction) ?? (failed && errorRemark(narrator, unwrapped(failed))),
    ],
    panels: children ? [panels[0]!, { ...panels[1]!, items: [{ ...after!, from: undefined, children }] }] : panels,
    focus: reduction,
  });
}
