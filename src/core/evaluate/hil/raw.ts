import { append, at, checkLimit, type Path, type Range, type Work } from "../../base/index.ts";
import { traversalsOf } from "../../config/terraform011/index.ts";
import { text, weakText } from "../../functions/hil/index.ts";
import { writtenText } from "../../syntax/hcl1/index.ts";
import type { Expression, ObjectConstructor, TupleConstructor } from "../../syntax/index.ts";
import {
  annotateParts,
  boolValue,
  DYNAMIC,
  isRecord,
  isSequence,
  listValue,
  numberValue,
  objectValue,
  parseNumber,
  summaryOf,
  tupleValue,
  withOrigin,
  type RecordValue,
  type Value,
} from "../../values/index.ts";
import type { BodyEvent } from "../body/events.ts";
import { Failure } from "./failure.ts";
import { interpolate } from "./interpolate.ts";
import type { HilScope } from "./scope.ts";

/**
 * Evaluates what is written outside strings. No schema is consulted. Brackets give a tuple, and an object inside
 * brackets gives an object. Braces after a name give a list of objects, one for each time that the name is written.
 */
export class RawEvaluator {
  /** The source text of each string that came out unknown, by the range in its origin. Providers read that instead. */
  readonly sourceTexts = new Map<Range | undefined, string>();
  private readonly scope: HilScope | undefined;
  private readonly instance: string;

  /** Without a scope strings stay as they are written, as in a default or a tfvars file. */
  constructor(scope: HilScope | string) {
    this.scope = typeof scope === "string" ? undefined : scope;
    this.instance = typeof scope === "string" ? scope : scope.instance;
  }

  /** The arguments and blocks of a resource or a provider. */
  body(object: ObjectConstructor, work: Work<BodyEvent>): Value {
    this.readReferences([object]);
    return this.object(object, work, []);
  }

  /** The value of one name, which may be written several times. */
  value(values: readonly Expression[], work: Work<BodyEvent>): Value {
    this.readReferences(values);
    return this.named(values, work);
  }

  /** Terraform looks up every reference before it evaluates anything, so an error in one comes first. */
  private readReferences(expressions: readonly Expression[]): void {
    for (const traversal of traversalsOf(...expressions)) this.scope?.read(traversal);
  }

  private named(values: readonly Expression[], work: Work<BodyEvent>, path?: Path): Value {
    const last = values.at(-1)!;
    if (last.kind === "object") {
      const objects = values.filter((value) => value.kind === "object");
      const items = objects.map((object, index) => this.object(object, work, path && [...path, index]));
      return this.from(listValue(items, DYNAMIC), objects[0]!.range);
    }
    const here = path ? at(work, { attribute: path, range: last.range }) : work;
    const lists = values.filter((value) => value.kind === "tuple");
    const written = last.kind === "tuple" ? this.brackets(lists, here, path) : this.single(last, here);
    if (path) here.trace?.({ kind: "argument-set", written, converted: written }, here.site);
    return written;
  }

  private object(object: ObjectConstructor, work: Work<BodyEvent>, path: Path | undefined): Value {
    const byName = new Map<string, Expression[]>();
    for (const { key, value } of object.items) {
      const computed = key.unquoted && this.single(key, work);
      if (computed?.kind === "unknown") return computed;
      // A provider takes the keys as they are written, and then finds no value under one that has changed.
      const isLost = computed !== undefined && path !== undefined;
      const name = computed?.kind === "string" && !isLost ? computed.value : (writtenText(key) ?? "");
      append(byName, name, isLost ? { kind: "string", value: "", range: value.range } : value);
    }
    const entries = [...byName].map(
      ([name, values]) => [name, this.named(values, work, path && [...path, name])] as const,
    );
    return this.from(objectValue(entries), object.range);
  }

  /** Each element that is a list is spliced in, by one level. Brackets inside brackets vanish at any depth. */
  private brackets(lists: readonly TupleConstructor[], work: Work<BodyEvent>, path: Path | undefined): Value {
    const { range } = lists[0]!;
    const written = lists.flatMap((list) => (this.scope ? spliced(list) : list.items));
    const elements = written.map((item, index) => ({
      range: item.range,
      value: item.kind === "object" ? this.object(item, work, path && [...path, index]) : this.single(item, work),
    }));
    const items = elements.flatMap(({ value }) => (this.scope && value.kind === "tuple" ? value.items : [value]));
    work.budget.spend(items.length);
    const result = this.from(tupleValue(items), range);
    if (this.scope && elements.some(({ value }) => value.kind === "tuple")) {
      work.trace?.({ kind: "bracketed", range, elements, result, flattened: true }, work.site);
    }
    return result;
  }

  private single(expression: Expression, work: Work<BodyEvent>): Value {
    const { unquoted, range } = expression;
    work.budget.spend(1);
    if (unquoted && this.scope) {
      const value = interpolate(expression, unquoted, this.scope, work);
      if (value.kind === "unknown") this.sourceTexts.set(range, unquoted.text);
      checkLimit("collectionSize", summaryOf(value).lines);
      work.trace?.({ kind: "expression", expression, value, diagnostics: [] }, work.site);
      return value;
    }
    if (expression.kind === "tuple") return this.brackets([expression], work, undefined);
    if (expression.kind === "bool") return this.from(boolValue(expression.value), range);
    if (expression.kind !== "number") return this.from(text(writtenText(expression) ?? ""), range);
    const number = parseNumber(expression.text);
    if (number === undefined) throw new Failure(`invalid number: ${expression.text}`, "", range);
    return this.from(numberValue(number), range);
  }

  private from<V extends Value>(value: V, range: Range): V {
    return withOrigin(value, { source: "configuration", range, instance: this.instance });
  }
}

function spliced(list: TupleConstructor): Expression[] {
  return list.items.flatMap((item) => (item.kind === "tuple" ? spliced(item) : [item]));
}

/** A raw value as an interpolation reads it: every primitive a string, and each list of blocks merged into one map. */
export function asVariable(raw: Value): Value {
  if (raw.kind === "list") {
    const unknown = raw.items.find(({ kind }) => kind === "unknown");
    if (unknown) return unknown;
    const entries = raw.items.flatMap((block) => (isRecord(block) ? [...block.entries] : []));
    return asVariable(withOrigin(objectValue(entries), raw.origin));
  }
  const converted = annotateParts(raw, asVariable);
  if (converted === raw) return weakText(raw);
  const retyped = isSequence(converted) ? tupleValue(converted.items) : objectValue((converted as RecordValue).entries);
  return { ...converted, type: retyped.type };
}
