import { checkLimit, groupBy } from "../../base/index.ts";
import {
  describesSecret,
  isCommonWord,
  isKeyName,
  isSecretName,
  looksLikePassword,
  looksRandom,
  mayBePartOfSecret,
  mayBeSecret,
} from "../looks.ts";
import { base64TextsIn } from "./base64.ts";
import { Frame, type DocumentKnowledge } from "./frame.ts";
import { at, isObject, type Json } from "./json.ts";
import { nextFrom, TOP, type Position } from "./position.ts";
import { bodiesIn, isPlainParameter, isSecretIn } from "./schemas.ts";

// The JSON that Terraform writes: a state of format 3 or 4, and what `terraform show -json` prints of a state or a plan.

/** A string or a number in a document. */
export interface Leaf extends Pick<Position, "owner" | "type" | "name" | "secret" | "isUnread"> {
  readonly value: string;
  /** The object or array that has it, and under what. With `isKey`, the leaf is that key itself. */
  readonly holder: object;
  readonly key: string;
  readonly isKey: boolean;
}

const MARKS = /^(?:before_sensitive|after_sensitive|sensitive_values|after_unknown)$/;

/** Every string, number and key in the values of a document, and every string and number in its frame. */
export function leavesOf(document: unknown, knowledge: DocumentKnowledge): Leaf[] {
  const frame = new Frame(document, knowledge);
  const leaves: Leaf[] = [];

  function addKey(holder: object, key: string, { owner, type, name, secret }: Position): void {
    // Most keys in a secret are the names of attributes, which have underscores or are short.
    const isSecret =
      secret &&
      (looksRandom(key) || (type === "variable" && /^[^_]{9,}$/.test(key) && !isSecretName(key) && !isCommonWord(key)));
    leaves.push({ holder, key, owner, type, name, value: key, isKey: true, secret: isSecret ? secret : undefined });
  }

  /** A type, or the marks of a value. It holds no value, but repeats the value's keys. */
  function visitShape(json: unknown, position: Position, hasKeys: boolean, nesting: number): void {
    if (typeof json !== "object" || json === null) return;
    checkLimit("nesting", nesting);
    for (const key of Object.keys(json)) {
      if (hasKeys && !Array.isArray(json)) addKey(json, key, position);
      visitShape((json as Json)[key], position, true, nesting + 1);
    }
  }

  function visit(holder: object, key: string, position: Position, nesting: number): void {
    checkLimit("nesting", nesting);
    const json = (holder as Json)[key];
    if (position.marks === true && !position.secret) {
      const isPiece = position.isPlain || typeof json === "object";
      position = { ...position, secret: { what: "a value that Terraform marks as sensitive", isPiece } };
    }
    if (typeof json === "string" || typeof json === "number") {
      const { owner, type, name, secret = guessedSecret(String(json), typeof json === "number", position) } = position;
      const leaf = { holder, key, owner, type, name, value: String(json), isKey: false, secret };
      const what = "data that no plan needs and nobody can check";
      leaves.push(
        position.isUnread && !holdsOnlyNumbers(leaf.value)
          ? { ...leaf, isUnread: true, secret: secret ?? { what, isPiece: true } }
          : leaf,
      );
    } else if (Array.isArray(json)) {
      for (let index = 0; index < json.length; index++) {
        const element = nextFrom(position);
        element.guess &&= "element";
        element.marks = at(position.marks, index);
        visit(json, String(index), element, nesting + 1);
      }
    } else if (isObject(json) && position.depth === 1 && isTypedValue(json)) {
      visitShape(json.type, { ...position, secret: undefined }, true, nesting);
      visit(json, "value", { ...position, depth: 2 }, nesting + 1);
    } else if (isObject(json)) visitObject(json, position, nesting);
  }

  function visitObject(json: Json, position: Position, nesting: number): void {
    const isFrame = position.depth === undefined;
    const outer = isFrame ? enter(json, position, knowledge) : position;
    for (const key of Object.keys(json)) {
      const inner = json[key];
      // The first keys of a resource are its attributes, unless the state is flat.
      if (!isFrame && (position.depth !== 0 || key.includes("."))) addKey(json, key, outer);
      if (inner === null || inner === "" || typeof inner === "boolean" || (Array.isArray(inner) && inner.length === 0))
        continue;
      if (isFrame && (key === "type" ? !isObject(inner) : MARKS.test(key)))
        visitShape(inner, outer, outer.type === "output", nesting);
      else
        visit(
          json,
          key,
          isFrame ? frame.member(json, key, outer) : attribute(json, key, outer, frame, knowledge),
          nesting + 1,
        );
    }
  }

  visit({ document }, "document", TOP, 0);
  return leaves;
}

/** A copy of the document, with other values for some of its leaves. */
export function withLeaves(document: unknown, changes: ReadonlyMap<Leaf, string>): unknown {
  const byHolder = groupBy(changes.keys(), ({ holder }) => holder);
  const copy = (json: unknown): unknown => {
    if (typeof json !== "object" || json === null) return json;
    const changed = byHolder.get(json);
    const find = (isKey: boolean): Map<string, string> | undefined =>
      changed &&
      new Map(changed.flatMap((leaf) => (leaf.isKey === isKey ? [[leaf.key, changes.get(leaf)!] as const] : [])));
    const [keys, values] = [find(true), find(false)];
    const valueOf = (inner: unknown, key: string): unknown => {
      const value = values?.get(key);
      if (value === undefined) return copy(inner);
      return typeof inner === "number" && Number.isFinite(Number(value)) ? Number(value) : value;
    };
    if (Array.isArray(json)) return json.map((inner, index) => valueOf(inner, String(index)));
    return Object.fromEntries(Object.entries(json).map(([key, inner]) => [keys?.get(key) ?? key, valueOf(inner, key)]));
  };
  return copy(document);
}

/** Most providers keep no more than a schema's version and their timeouts, as JSON in Base64. */
function holdsOnlyNumbers(value: string): boolean {
  const [encoded] = base64TextsIn(value);
  const text = encoded?.start === 0 && encoded.end === value.length ? encoded.decoded : value;
  return /^(?:null|[\d{}",]*)$/.test(text.replaceAll(/"(?:[a-z_]+|[\da-f-]{36})":/g, ""));
}

/** How a state holds an attribute that can have any type. */
function isTypedValue(json: Json): boolean {
  const isType = Array.isArray(json.type) || /^(?:string|number|bool)$/.test(String(json.type));
  return isType && "value" in json && Object.keys(json).length === 2;
}

function guessedSecret(value: string, isNumber: boolean, { guess, name }: Position): Leaf["secret"] {
  if (looksLikePassword(value) || (isKeyName(name) && looksRandom(value) && mayBeSecret(value)))
    return { what: `the value of ${name}` };
  const holds =
    guess === "value"
      ? !isNumber || value.length >= 4
      : guess === "element" && mayBePartOfSecret(value) && !describesSecret(name);
  return holds && mayBeSecret(value) ? { what: `the value of ${name}`, isPiece: guess === "element" } : undefined;
}

/** Notices that an object is a resource. */
function enter(json: Json, position: Position, { schemas }: DocumentKnowledge): Position {
  const { type, name, mode, address, module } = json;
  if (typeof type !== "string" || !(typeof name === "string" || "primary" in json || "urn" in json)) return position;
  const local = `${mode === "data" ? "data." : ""}${type}.${String(name)}`;
  const owner =
    typeof address === "string"
      ? address
      : name === undefined
        ? position.name
        : typeof module === "string"
          ? `${module}.${local}`
          : local;
  const resource = nextFrom(position);
  resource.owner = owner;
  resource.type = type;
  resource.schemas = schemas.ofResource(owner.startsWith("data.") || mode === "data" ? "data" : "managed", type);
  return resource;
}

/** A step among the values of a resource, an output or a variable. A flat state has all of a path in one key. */
function attribute(
  json: Json,
  key: string,
  position: Position,
  frame: Frame,
  { attributes }: DocumentKnowledge,
): Position {
  const { type, owner, depth = 0 } = position;
  const isFlat = depth === 0 && key.includes(".") && type !== "output" && type !== "variable";
  const next = nextFrom(position);
  if (key === "references" || (isFlat && /\.[#%]$/.test(key))) {
    next.secret = next.guess = next.marks = undefined;
    return next;
  }
  next.isPlain ||= depth === 0 && isPlainParameter(type, at(json, "type", "constant_value") ?? json.type);
  const label =
    /value$/i.test(key) && (at(json, isFlat ? key.replace(/value$/, "name") : "name") ?? json.key ?? json.Name);
  const steps = isFlat ? key.split(".") : [key];
  for (let index = 0; index < steps.length; index++) {
    const step = steps[index]!;
    if (/^\d+$/.test(step) || step === "constant_value" || step === "\0number") continue;
    if (
      isSecretIn(next.schemas, step) ||
      (depth === 0 && frame.isMarked(type, step) && at(json, key, "constant_value") !== undefined)
    )
      next.secret ??= { what: `the sensitive attribute ${step}`, isPiece: next.isPlain };
    if (depth === 0 && index === 0 && attributes.size > 0) {
      const resource = owner
        .replaceAll(/\[.*?\]/g, "")
        .split(".")
        .slice(-2)
        .join(".");
      const what =
        attributes.get(`${resource}.${step}`) ?? (isMadeUp(step) ? attributes.get(`${resource}.*`) : undefined);
      if (what && json[key] !== "none") next.secret ??= { what: `a part of ${what}` };
    }
    next.schemas = bodiesIn(next.schemas, step);
    const given = at(label, "constant_value") ?? label;
    const isNamed =
      isSecretName(step) ||
      step === "ciphertext" ||
      (typeof given === "string" && /^value$/i.test(step) && isSecretName(given));
    next.guess = isNamed ? "value" : next.guess && "element";
    next.name = step;
  }
  // The output of `terraform_data` repeats its input, without the marks.
  const isEcho = depth === 0 && type === "terraform_data" && key === "output";
  next.marks = (isEcho && at(position.marks, "input")) || at(position.marks, key);
  next.depth = depth + 1;
  return next;
}

/** The attributes in which the random provider gives what it made up. */
export function isMadeUp(attribute: string): boolean {
  return /^(?:id|result|hex|dec|base64|b64\w*)$/.test(attribute);
}
