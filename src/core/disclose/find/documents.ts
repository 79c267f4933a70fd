import { checkLimit } from "../../base/index.ts";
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
import type { Secret } from "../secret.ts";
import { bodiesIn, isPlainParameter, isSecretIn, type Bodies, type SecretSchemas } from "./schemas.ts";

// The JSON that Terraform writes: a state of format 3 or 4, and what `terraform show -json` prints of a state or a plan.

type Json = Readonly<Record<string, unknown>>;

/** A string or a number in a document. */
export interface Leaf {
  readonly value: string;
  readonly isKey?: boolean;
  /** Its resource's address, or its output's or variable's. */
  readonly owner: string;
  /** The resource's type, or `output`. */
  readonly type: string;
  /** The nearest name above it. */
  readonly name: string;
  readonly secret?: Omit<Secret, "value">;
}

interface Position extends Omit<Leaf, "value"> {
  readonly schemas: Bodies;
  /** What the document marks as sensitive: `true`, or the value's own shape with `true` at the marked parts. */
  readonly marks?: unknown;
  /** Only a name says that it is secret. */
  readonly guess?: "value" | "element";
  /** Among a resource's attributes, the way from the top. */
  readonly depth?: number;
  readonly isPlain?: boolean;
}

export interface DocumentKnowledge {
  readonly schemas: SecretSchemas;
  /** Attributes that the configuration makes a secret from, as `type.name.attribute` or `type.name.*`. */
  readonly attributes: ReadonlyMap<string, string>;
  readonly sensitiveNames: ReadonlySet<string>;
}

function isObject(json: unknown): json is Json {
  return typeof json === "object" && json !== null && !Array.isArray(json);
}

function at(json: unknown, ...path: (string | number)[]): unknown {
  return path.reduce<unknown>(
    (inner, key) =>
      typeof inner === "object" && inner && Object.hasOwn(inner, key) ? (inner as Json)[key] : undefined,
    json,
  );
}

function entriesOf(json: unknown): [string, unknown][] {
  return typeof json === "object" && json ? Object.entries(json) : [];
}

function holdsMark(marks: unknown): boolean {
  return marks === true || entriesOf(marks).some(([, inner]) => holdsMark(inner));
}

/** A state's `sensitive_attributes`, in the form in which a plan has them. */
function marksOfPaths(paths: unknown): unknown {
  const marks: Record<string, unknown> = Object.create(null);
  for (const [, path] of entriesOf(paths)) {
    const steps = entriesOf(path).map(([, step]) => String(at(step, "value", "value") ?? at(step, "value")));
    let within: unknown = marks;
    for (const [index, step] of steps.entries()) {
      if (!isObject(within)) break;
      within = (within as typeof marks)[step] = index === steps.length - 1 || (within[step] ?? Object.create(null));
    }
  }
  return marks;
}

/** The keys under which a resource has its values, each with the key of its marks. */
const VALUES = new Map([
  ["attributes", "sensitive_attributes"],
  ["attributes_flat", ""],
  ["values", "sensitive_values"],
  ["before", "before_sensitive"],
  ["after", "after_sensitive"],
  ["expressions", ""],
  ["inputs", ""],
  ["outputs", ""],
]);
/** These only wrap a value, and leave its name as it is. */
const WRAPPERS = new Set(["value", "constant_value", "default", "expression", "before", "after", "\0number"]);
const SHAPE = /^(?:type|before_sensitive|after_sensitive|sensitive_values|after_unknown)$/;

/** Gives the document with each leaf replaced by what `change` returns for it. */
export function mapLeaves(document: unknown, knowledge: DocumentKnowledge, change: (leaf: Leaf) => string): unknown {
  const plan = new PlanKnowledge(document, knowledge);

  function leaf(json: string | number, position: Position): string | number {
    const { owner, type, name } = position;
    const value = String(json);
    const changed = change({
      owner,
      type,
      name,
      value,
      secret: position.secret ?? guessedSecret(value, typeof json === "number", position),
    });
    if (changed === value) return json;
    return typeof json === "number" && Number.isFinite(Number(changed)) ? Number(changed) : changed;
  }

  function key(value: string, { owner, type, name, secret }: Position): string {
    // Most keys in a secret are the names of attributes, which have underscores or are short.
    const isSecret =
      looksRandom(value) ||
      (type === "variable" && /^[^_]{9,}$/.test(value) && !isSecretName(value) && !isCommonWord(value));
    return change({ owner, type, name, value, isKey: true, secret: isSecret ? secret : undefined });
  }

  /** A type, or the marks of a value. It holds no value, but repeats the value's keys. */
  function shape(json: unknown, position: Position, hasKeys: boolean, nesting: number): unknown {
    if (typeof json !== "object" || json === null) return json;
    checkLimit("nesting", nesting);
    if (Array.isArray(json)) return json.map((item) => shape(item, position, true, nesting + 1));
    return Object.fromEntries(
      Object.entries(json).map(([name, inner]) => [
        hasKeys ? key(name, position) : name,
        shape(inner, position, true, nesting + 1),
      ]),
    );
  }

  function visit(json: unknown, position: Position, nesting: number): unknown {
    checkLimit("nesting", nesting);
    if (position.marks === true && !position.secret) {
      const isPiece = position.isPlain || typeof json === "object";
      position = { ...position, secret: { what: "a value that Terraform marks as sensitive", isPiece } };
    }
    if (typeof json === "string" || typeof json === "number") return leaf(json, position);
    const guess = position.guess && "element";
    if (Array.isArray(json))
      return json.map((item, index) =>
        visit(item, { ...position, guess, marks: at(position.marks, index) }, nesting + 1),
      );
    if (!isObject(json)) return json;
    if (position.depth === 1 && isTypedValue(json)) {
      const type = shape(json.type, { ...position, secret: undefined }, true, nesting);
      return { value: visit(json.value, { ...position, depth: 2 }, nesting + 1), type };
    }
    const isFrame = position.depth === undefined;
    const outer = isFrame ? enter(json, position, knowledge) : position;
    const member = (name: string, inner: unknown): unknown => {
      if (inner === null || inner === "" || typeof inner === "boolean") return inner;
      if (isFrame && SHAPE.test(name)) return shape(inner, outer, outer.type === "output", nesting);
      return visit(
        inner,
        isFrame ? plan.member(json, name, outer) : attribute(json, name, outer, plan, knowledge),
        nesting + 1,
      );
    };
    // The first keys of a resource are its attributes, unless the state is flat.
    const isName = (name: string): boolean => isFrame || (position.depth === 0 && !name.includes("."));
    return Object.fromEntries(
      Object.entries(json).map(([name, inner]) => [isName(name) ? name : key(name, outer), member(name, inner)]),
    );
  }
  return visit(document, { owner: "", type: "", name: "", schemas: [] }, 0);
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
  return {
    ...position,
    owner,
    type,
    schemas: schemas.ofResource(owner.startsWith("data.") || mode === "data" ? "data" : "managed", type),
  };
}

/** A step among the values of a resource, an output or a variable. A flat state has all of a path in one key. */
function attribute(
  json: Json,
  key: string,
  position: Position,
  plan: PlanKnowledge,
  { attributes }: DocumentKnowledge,
): Position {
  const { type, owner, depth = 0 } = position;
  const isFlat = depth === 0 && key.includes(".") && type !== "output" && type !== "variable";
  if (key === "references" || (isFlat && /\.[#%]$/.test(key)))
    return { ...position, secret: undefined, guess: undefined, marks: undefined };
  let { schemas, secret, name, guess } = position;
  const isPlain =
    position.isPlain || (depth === 0 && isPlainParameter(type, at(json, "type", "constant_value") ?? json.type));
  const label = at(json, isFlat ? key.replace(/value$/, "name") : "name") ?? json.key ?? json.Name;
  for (const [index, step] of (isFlat ? key.split(".") : [key]).entries()) {
    if (/^\d+$/.test(step) || step === "constant_value" || step === "\0number") continue;
    if (
      isSecretIn(schemas, step) ||
      (depth === 0 && plan.isMarked(type, step) && at(json, key, "constant_value") !== undefined)
    )
      secret ??= { what: `the sensitive attribute ${step}`, isPiece: isPlain };
    if (depth === 0 && index === 0 && attributes.size > 0) {
      const resource = owner
        .replaceAll(/\[.*?\]/g, "")
        .split(".")
        .slice(-2)
        .join(".");
      const what =
        attributes.get(`${resource}.${step}`) ?? (isMadeUp(step) ? attributes.get(`${resource}.*`) : undefined);
      if (what && json[key] !== "none") secret ??= { what: `a part of ${what}` };
    }
    schemas = bodiesIn(schemas, step);
    const given = at(label, "constant_value") ?? label;
    const isNamed =
      isSecretName(step) ||
      step === "ciphertext" ||
      (/^value$/i.test(step) && typeof given === "string" && isSecretName(given));
    guess = isNamed ? "value" : guess && "element";
    name = step;
  }
  // The output of `terraform_data` repeats its input, without the marks.
  const isEcho = depth === 0 && type === "terraform_data" && key === "output";
  const marks = (isEcho && at(position.marks, "input")) || at(position.marks, key);
  return { ...position, schemas, secret, name, guess, isPlain, marks, depth: depth + 1 };
}

/** The attributes in which the random provider gives what it made up. */
export function isMadeUp(attribute: string): boolean {
  return /^(?:id|result|hex|dec|base64|b64\w*)$/.test(attribute);
}

/** What one part of a plan says about another, since its variables and its configuration carry no marks. */
class PlanKnowledge {
  private readonly marked = new Set<string>();
  /** By name, in whatever module: `certain` if it is declared sensitive, or is all of a sensitive argument. */
  private readonly variables = new Map<string, "certain" | "piece">();
  private readonly knowledge: DocumentKnowledge;

  constructor(document: unknown, knowledge: DocumentKnowledge) {
    this.knowledge = knowledge;
    for (const name of knowledge.sensitiveNames) this.variables.set(name, "certain");
    for (const [, resource] of entriesOf(at(document, "resource_changes"))) {
      for (const side of ["before_sensitive", "after_sensitive"])
        for (const [name, marks] of entriesOf(at(resource, "change", side)))
          if (marks === true) this.marked.add(`${String(at(resource, "type"))}.${name}`);
    }
    this.readModule(at(document, "configuration", "root_module"), 0);
    for (const [, provider] of entriesOf(at(document, "configuration", "provider_config")))
      this.readArguments(at(provider, "expressions"), knowledge.schemas.ofProvider(String(at(provider, "name"))), "");
  }

  isMarked(type: string, attribute: string): boolean {
    return this.marked.has(`${type}.${attribute}`);
  }

  private readModule(module: unknown, depth: number): void {
    checkLimit("moduleDepth", depth);
    for (const [name, variable] of entriesOf(at(module, "variables")))
      if (at(variable, "sensitive") || at(variable, "ephemeral")) this.variables.set(name, "certain");
    for (const [, output] of entriesOf(at(module, "outputs")))
      if (at(output, "sensitive")) this.refersTo(at(output, "expression"), true);
    for (const [, resource] of entriesOf(at(module, "resources"))) {
      const type = String(at(resource, "type"));
      this.readArguments(
        at(resource, "expressions"),
        this.knowledge.schemas.ofResource(at(resource, "mode") === "data" ? "data" : "managed", type),
        type,
      );
    }
    for (const [, call] of entriesOf(at(module, "module_calls"))) {
      this.readModule(at(call, "module"), depth + 1);
      for (const [name, expression] of entriesOf(at(call, "expressions")))
        if (this.variables.has(name) || isSecretName(name))
          this.refersTo(expression, this.variables.get(name) !== "piece");
    }
  }

  private readArguments(expressions: unknown, schemas: Bodies, type: string): void {
    const isPlain = isPlainParameter(type, at(expressions, "type", "constant_value"));
    for (const [name, expression] of entriesOf(expressions)) {
      if (isSecretIn(schemas, name) || isSecretName(name)) this.refersTo(expression, !isPlain);
      else if (this.isMarked(type, name)) this.refersTo(expression, false);
      else if (Array.isArray(expression))
        for (const block of expression) this.readArguments(block, bodiesIn(schemas, name), "");
    }
  }

  private refersTo(expression: unknown, isSecret: boolean): void {
    const references = entriesOf(at(expression, "references")).map(([, reference]) => String(reference));
    for (const reference of references) {
      const name = /^var\.([\w-]+)$/.exec(reference)?.[1];
      if (name && this.variables.get(name) !== "certain")
        this.variables.set(name, isSecret && references.length === 1 ? "certain" : "piece");
    }
  }

  /** A step in the frame of the document, around the values. */
  member(json: Json, key: string, position: Position): Position {
    const { name: container, type } = position;
    const frame = { ...position, name: key, marks: undefined, guess: undefined };
    if (type === "" && /^(?:outputs|output_changes|variables)$/.test(container))
      return {
        ...frame,
        type: container === "variables" ? "variable" : "output",
        owner: `${container === "variables" ? "var" : "output"}.${key}`,
      };
    if (type === "output" || type === "variable") {
      if (!WRAPPERS.has(key)) return frame;
      const named = this.named(container, position);
      const marks = json.sensitive === true || json[`${key}_sensitive`];
      return {
        ...named,
        secret: type === "variable" ? named.secret : undefined,
        marks: holdsMark(marks) ? marks : undefined,
      };
    }
    if (container === "expressions" && type === "") return this.named(key, position);
    if (key === "expressions" && typeof json.name === "string" && type === "")
      return {
        ...frame,
        owner: `provider.${json.name}`,
        type: "provider",
        depth: 0,
        schemas: this.knowledge.schemas.ofProvider(json.name),
      };
    const marksKey = VALUES.get(key);
    if (marksKey !== undefined && type !== "")
      return { ...frame, depth: 0, marks: key === "attributes" ? marksOfPaths(json[marksKey]) : json[marksKey] };
    // Anything else that is called like a secret, as in the settings of a backend.
    return {
      ...frame,
      guess: isSecretName(key) && typeof json[key] === "string" ? "value" : undefined,
    };
  }

  private named(name: string, position: Position): Position {
    const known = this.variables.get(name);
    return {
      ...position,
      name,
      depth: 1,
      secret: known === "certain" ? { what: `the sensitive variable ${name}` } : undefined,
      guess: isSecretName(name) ? "value" : known && "element",
    };
  }
}
