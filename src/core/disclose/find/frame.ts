import { checkLimit } from "../../base/index.ts";
import { isSecretName } from "../looks.ts";
import { at, entriesOf, isObject, type Json } from "./json.ts";
import { nextFrom, type NextPosition, type Position } from "./position.ts";
import { bodiesIn, isPlainParameter, isSecretIn, type Bodies, type SecretSchemas } from "./schemas.ts";

export interface DocumentKnowledge {
  readonly schemas: SecretSchemas;
  /** Attributes that the configuration makes a secret from, as `type.name.attribute` or `type.name.*`. */
  readonly attributes: ReadonlyMap<string, string>;
  readonly sensitiveNames: ReadonlySet<string>;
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
/** A provider's own notes, a backend's settings, and messages and code that may quote values. */
const UNREAD = /^(?:private|meta|backend|remote|failure_messages|problems|generated_config)$/;
/** These only wrap a value, and leave its name as it is. */
const WRAPPERS = new Set(["value", "constant_value", "default", "expression", "before", "after", "\0number"]);
/**
 * The part of a state or a plan around its values. It also knows what one part of a plan says about another, since a
 * plan's variables and configuration carry no marks.
 */
export class Frame {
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
    return this.marked.size > 0 && this.marked.has(`${type}.${attribute}`);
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
    const isNamedValue = type === "output" || type === "variable";
    if (isNamedValue && WRAPPERS.has(key)) {
      const named = this.named(container, position);
      const marks = json.sensitive === true || json[`${key}_sensitive`];
      if (type === "output") named.secret = undefined;
      named.marks = holdsMark(marks) ? marks : undefined;
      return named;
    }
    if (container === "expressions" && type === "") return this.named(key, position);
    const next = nextFrom(position);
    next.name = key;
    next.marks = next.guess = undefined;
    if (isNamedValue) return next;
    if (type === "" && /^(?:outputs|output_changes|variables)$/.test(container)) {
      next.type = container === "variables" ? "variable" : "output";
      next.owner = `${container === "variables" ? "var" : "output"}.${key}`;
    } else if (type === "" && key === "expressions" && typeof json.name === "string") {
      next.type = "provider";
      next.owner = `provider.${json.name}`;
      next.depth = 0;
      next.schemas = this.knowledge.schemas.ofProvider(json.name);
    } else if (UNREAD.test(key) && !/^(?:module_calls|provider_config)$/.test(container)) {
      next.isUnread = true;
    } else if (type !== "" && VALUES.has(key)) {
      const marks = json[VALUES.get(key)!];
      next.depth = 0;
      next.marks = key === "attributes" ? marksOfPaths(marks) : marks;
    } else if (typeof json[key] === "string" && isSecretName(key)) {
      // Anything else that is called like a secret, as in the settings of a backend.
      next.guess = "value";
    }
    return next;
  }

  private named(name: string, position: Position): NextPosition {
    const known = this.variables.get(name);
    const next = nextFrom(position);
    next.name = name;
    next.depth = 1;
    next.secret = known === "certain" ? { what: `the sensitive variable ${name}` } : undefined;
    next.guess = isSecretName(name) ? "value" : known && "element";
    return next;
  }
}
