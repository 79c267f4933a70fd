import { Sparse } from "../../base/index.ts";
import { stringValue, type Value } from "../../values/index.ts";
import { NOTHING } from "../access.ts";
import type { Datum, SuppressedLine } from "../model.ts";
import type { FlatChange } from "../provider.ts";
import { replacedInProbes } from "../rules/replacement.ts";
import { isModelled } from "../rules/text.ts";
import { filledValue, type Filling } from "../setting.ts";
import { NO_PARTS, type Field } from "./field.ts";
import { read, readObject, type ConfigReader, type Fields } from "./read.ts";

/** The SDK's diff of one field, as a tree. Each line's flat key is the way to it. */
export interface Diff {
  /** The line of a primitive, or the count of a collection. */
  line?: FlatChange | undefined;
  readonly parts?: ReadonlyMap<string, Diff>;
  /** The value that probes saw the provider plan here. It is used as it is, in place of one made from the lines. */
  readonly exact?: Value;
  /** The field's value with this diff applied. It is worked out on first use and kept. */
  patched?: Value | undefined;
}

/** The diff of one resource. */
export interface Differ extends ConfigReader, Omit<Filling, "work"> {
  readonly creating: boolean;
  readonly top: SuppressedLine["top"];
  /** The changed fields that have a harvested rule about changes, such as a conditional replacement. */
  readonly noted: Set<Field>;
}

interface Mode {
  /** Within a set that changed, unchanged fields get lines too. */
  readonly all?: boolean;
  /** Within a member that left its set, not even defaults are read. */
  readonly gone?: boolean;
  /** The new value comes from the provider's own code. */
  readonly custom?: boolean;
}

type Side = Datum | undefined;

function diffObject(object: Field, old: Fields, next: Fields, mode: Mode, differ: Differ): Sparse<Diff> {
  return Sparse.of(object.fields, (field) => diffMember(field, next?.get(field.name), old, next, mode, differ));
}

/** Diffs one field of an object, and applies the provider's rules to the result. `after` is the field's configured value. */
export function diffMember(
  field: Field,
  after: Side,
  old: Fields,
  next: Fields,
  mode: Mode,
  differ: Differ,
): Diff | undefined {
  if (field.outside) return undefined;
  const before = old?.get(field.name);
  if (!before && !after && !mode.all && !field.computed && !field.member.filled) return undefined;
  const unset = !after || after.isDefault === true;
  const filled = unset && !before && next ? diffFilled(field, differ) : undefined;
  if (filled) return filled;
  let diff = diffField(field, before, after, mode, differ);
  if (diff && field.suppress) {
    const sibling = (name: string): string => textIn(name, next, old);
    const blank = field.isBlock && after && isBlank(after);
    const place = { key: field.name, unset, blank, creating: differ.creating, top: differ.top, sibling };
    diff = suppressed(field, field, diff, before, place, mode, differ);
  }
  if (!diff || differ.creating || !isNotable(field) || !someLine(diff, differs)) return diff;
  differ.noted.add(field);
  return replacesHere(field, before, after, differ) ? forced(diff) : diff;
}

/** What the provider's code reads for a field while it diffs: the configuration over the state. */
export function textIn(name: string, next: Fields, old: Fields): string {
  const datum = next?.get(name) ?? old?.get(name);
  return datum?.parts.size ? String(datum.parts.size) : (datum?.text ?? "");
}

function isBlank({ parts }: Datum): boolean {
  return [...parts.values()].every((block) => [...block.parts.values()].every((part) => part.isDefault));
}

function isNotable({ member, shape }: Field): boolean {
  return Boolean(member.invalidates ?? member.replacesIf ?? member.suppress) || shape === "set";
}

function replacesHere({ member, path, rules }: Field, old: Side, next: Side, { resource, work }: Differ): boolean {
  const edit = { member, name: path, before: old?.value ?? NOTHING, after: next?.value ?? NOTHING };
  return member.replacesIf !== undefined && rules.replaces === undefined && replacedInProbes(edit, resource, work);
}

/** The provider's code has made the field ForceNew. That reaches the elements of a collection, but not into blocks. */
function forced(diff: Diff): Diff {
  const force = (line: FlatChange | undefined): FlatChange | undefined =>
    line && { ...line, requiresNew: differs(line) };
  const parts = [...(diff.parts ?? [])].map(([key, part]): [string, Diff] => [
    key,
    { ...part, line: force(part.line) },
  ]);
  return { line: force(diff.line), parts: new Map(parts) };
}

function differs(line: FlatChange): boolean {
  return line.old !== line.new || line.computed;
}

export function someLine(diff: Diff, test: (line: FlatChange) => boolean): boolean {
  if (diff.line && test(diff.line)) return true;
  for (const part of diff.parts?.values() ?? []) if (someLine(part, test)) return true;
  return false;
}

/** A default that the provider keeps out of a create stays out of updates too. */
function diffFilled(field: Field, differ: Differ): Diff | undefined {
  const { filled } = field.member;
  const applies = filled && (differ.creating || (filled.kind === "null" && field.member.default));
  const exact = applies && filledValue(filled, field.name, field.type, differ);
  if (!exact) return undefined;
  const diff = diffField(field, undefined, read(field, exact, undefined, []), { custom: true }, differ);
  return { line: diff?.line, parts: diff?.parts, exact };
}

const blanks = new WeakMap<Field, Diff | undefined>();

/** In a changed set, a field that neither side has gets the same line in every member. */
export function diffField(field: Field, old: Side, next: Side, mode: Mode, differ: Differ): Diff | undefined {
  if (old || next || !mode.all || field.shape === "object") return diffByShape(field, old, next, mode, differ);
  if (!blanks.has(field)) blanks.set(field, diffByShape(field, old, next, mode, differ));
  return blanks.get(field);
}

function diffByShape(field: Field, old: Side, next: Side, mode: Mode, differ: Differ): Diff | undefined {
  if (field.scalar) return diffScalar(field, old, next, mode, differ);
  if (field.shape === "object") return tree(undefined, diffObject(field, old?.parts, next?.parts, mode, differ));
  if (field.shape === "map") return diffMap(field, old, next, mode, differ);
  if (old && !next && field.computed) return undefined;
  if (!old && !next && !field.computed && !mode.all) return undefined;
  return field.shape === "list" ? diffList(field, old, next, mode, differ) : diffSet(field, old, next, mode, differ);
}

function tree(line: FlatChange | undefined, parts?: Diff["parts"]): Diff | undefined {
  return line || parts?.size ? { line, parts, patched: undefined } : undefined;
}

interface Line {
  readonly old: string;
  readonly new: string;
  readonly computed?: boolean;
  readonly removed?: boolean;
  readonly value?: Value | undefined;
}

/** To a computed field the empty string means unset: it keeps the old value, or is unknown if there is none. */
function finished(field: Field, line: Line, mode: Mode): FlatChange | undefined {
  const removed = line.removed === true;
  const blank = field.computed && !removed && line.new === "";
  if (blank && line.old !== "" && !mode.custom) return undefined;
  const computed = line.computed === true || blank;
  const requiresNew = field.forcesNew && (line.old !== line.new || computed);
  return {
    old: line.old,
    new: line.new,
    computed,
    removed,
    requiresNew,
    sensitive: field.sensitive,
    value: line.value,
  };
}

function diffScalar(field: Field, old: Side, next: Side, mode: Mode, differ: Differ): Diff | undefined {
  const after = next && normalised(field, next, differ);
  const before = old?.text ?? "";
  const text = after?.text ?? (old ? field.zero.text : "");
  const computed = after?.unknown === true;
  if (before === text && !mode.all && !computed && (before !== "" || !field.computed || !differ.creating))
    return undefined;
  const removed = old !== undefined && !after;
  if (removed && field.computed) return undefined;
  return tree(finished(field, { old: before, new: text, computed, removed, value: after?.value }, mode));
}

function normalised(field: Field, datum: Datum, { resource, work }: Differ): Datum {
  if (!field.normalise || datum.value.kind !== "string") return datum;
  if (!field.rules.normalise && !field.member.normalise?.kinds.every(isModelled)) {
    const name = `${field.path} of ${resource.schema.type}`;
    const text = `${resource.setup.name} rewrites ${name} in a way that is not modelled, so it is shown as written.`;
    work.assume({ id: `rewrite:${resource.schema.type}.${field.path}`, text });
  }
  const text = field.normalise(datum.text);
  return text === datum.text ? datum : { ...datum, text, value: stringValue(text, datum.value.origin) };
}

function count(field: Field, old: Side, next: Side, mode: Mode): FlatChange | undefined {
  const [before, after] = [old?.parts.size ?? 0, next?.parts.size ?? 0];
  return before !== after || mode.all ? finished(field, { old: String(before), new: String(after) }, mode) : undefined;
}

function unknownCount(field: Field, next: Side, old: string = ""): FlatChange {
  const value = next?.unknown ? next.value : undefined;
  return { old, new: "", computed: true, removed: false, requiresNew: field.forcesNew, sensitive: false, value };
}

function diffList(field: Field, old: Side, next: Side, mode: Mode, differ: Differ): Diff | undefined {
  if (next?.unknown) return { line: unknownCount(field, next, String(old?.parts.size ?? 0)) };
  const length = Math.max(old?.parts.size ?? 0, next?.parts.size ?? 0);
  if (length === 0 && next && !mode.all) return undefined;
  if (length === 0 && field.computed) return { line: unknownCount(field, next) };
  if (length === 0) return tree(count(field, old, next, mode));
  const { element } = field;
  const parts = Array.from({ length }, (_, index) => {
    const key = String(index);
    // A block that the configuration no longer has still reads as its defaults.
    const after =
      next?.parts.get(key) ??
      (element.shape === "object" && !mode.gone ? readObject(element, NOTHING, differ, []) : undefined);
    return diffField(element, old?.parts.get(key), after, mode, differ);
  });
  return tree(count(field, old, next, mode), new Sparse(parts));
}

function diffSet(field: Field, old: Side, next: Side, mode: Mode, differ: Differ): Diff | undefined {
  if (next ? next.unknown : field.computed) return { line: unknownCount(field, next) };
  const [before, after] = [old?.parts ?? NO_PARTS, next?.parts ?? NO_PARTS];
  const left = [...before.keys()].filter((code) => !after.has(code));
  // Nothing but the codes is compared, so a change to a field that the hash ignores goes unseen.
  if (next && !mode.all && left.length === 0 && before.size === after.size) return undefined;
  if (before.size + after.size === 0) return tree(count(field, old, next, mode));
  const parts = new Map<string, Diff>();
  for (const code of [...left, ...after.keys()]) {
    const inner = { all: true, gone: !after.has(code), custom: mode.custom };
    const part = diffField(field.element, before.get(code), after.get(code), inner, differ);
    if (part) parts.set(code, part);
  }
  return tree(count(field, old, next, mode), parts);
}

function diffMap(field: Field, old: Side, next: Side, mode: Mode, differ: Differ): Diff | undefined {
  if (!old && !next && !field.computed) return undefined;
  const [before, after] = [old?.parts ?? NO_PARTS, next?.parts ?? NO_PARTS];
  const unfilled = field.computed && after.size === 0;
  let line: FlatChange | undefined;
  if (next?.unknown || (unfilled && !old)) line = unknownCount(field, next);
  else if (!unfilled) line = count(field, old, next, { custom: mode.custom });
  if (!next && field.computed) return tree(line);
  const parts = new Map<string, Diff>();
  const add = (key: string, change: Line): void => {
    const finishedLine = finished(field, change, mode);
    if (finishedLine) parts.set(key, { line: finishedLine });
  };
  for (const [key, entry] of after) {
    const { text, value } = normalised(field.element, entry, differ);
    if (before.get(key)?.text !== text || mode.all) add(key, { old: before.get(key)?.text ?? "", new: text, value });
  }
  for (const [key, { text }] of before) if (!after.has(key)) add(key, { old: text, new: "", removed: true });
  return tree(line, parts);
}

/** The owner's function is asked about every line beneath it. Within a set, a suppressed line stays as "no change". */
function suppressed(
  owner: Field,
  field: Field,
  diff: Diff,
  old: Side,
  place: SuppressedLine,
  mode: Mode,
  differ: Differ,
): Diff | undefined {
  let { line } = diff;
  const key = field.scalar ? place.key : field.shape === "map" ? "%" : "#";
  if (line && line.value?.kind !== "unknown" && owner.suppress!(line.old, line.new, { ...place, key })) {
    if (differs(line)) differ.noted.add(owner);
    const value = field.scalar ? old?.value : undefined;
    line = mode.all
      ? { ...line, new: line.old, computed: false, removed: false, requiresNew: false, value }
      : undefined;
  }
  if (!diff.parts) return tree(line);
  const parts = new Map<string, Diff>();
  for (const [step, part] of diff.parts) {
    const inner = field.shape === "object" ? field.fields.get(step)! : field.element;
    const kept = suppressed(owner, inner, part, old?.parts.get(step), { ...place, key: step }, mode, differ);
    if (kept) parts.set(step, kept);
  }
  return tree(line, parts);
}
