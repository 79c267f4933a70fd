import { checkLimit, type Budget, type Range } from "../../../base/index.ts";
import type { Origin } from "../../../values/index.ts";
import {
  isTrue,
  itemsOf,
  list,
  NOTHING,
  NotSimulated,
  notSimulated,
  primitive,
  primitiveOf,
  recordOf,
  textOf,
  toValue,
  type Call,
  type Datum,
  type ListDatum,
  type RecordDatum,
} from "./datum.ts";
import { callModule, type Host } from "./library.ts";
import { joined, memberOf } from "./methods.ts";
import { operate } from "./operators.ts";
import { Scope } from "./scope.ts";
import type { Clause, RecordEntry, Expression, Item, Pattern, Program, Statement } from "./tree.ts";

type ExpressionOf<Kind> = Extract<Expression, { kind: Kind }>;

/** Works out what the statements of a program come to. It reads their tree: no code of the program ever runs. */
export class Evaluator {
  private readonly language: Program["language"];
  private readonly host: Host;
  private readonly budget: Budget;
  private depth = 0;

  constructor(language: Program["language"], host: Host, budget: Budget) {
    this.language = language;
    this.host = host;
    this.budget = budget;
  }

  /** Gives what a `return` among them returns. */
  run(statements: readonly Statement[], scope: Scope): Datum | undefined {
    for (const statement of statements) {
      const returned = this.step(statement, scope);
      if (returned) return returned;
    }
    return undefined;
  }

  private step(statement: Statement, scope: Scope): Datum | undefined {
    const { range } = statement;
    // A block has names of its own in TypeScript, and shares those around it in Python.
    const block = (): Scope => new Scope(scope, this.language === "python");
    switch (statement.kind) {
      case "return":
        return this.evaluate(statement.value, scope);
      case "if": {
        const holds = isTrue(this.evaluate(statement.condition, scope), this.place(range, scope));
        return this.run(holds ? statement.whenTrue : statement.whenFalse, block());
      }
      case "for": {
        const items = itemsOf(this.evaluate(statement.over, scope), statement.over.range);
        const pace = this.budget.pace();
        for (const [done, item] of items.entries()) {
          this.budget.spend(16);
          pace(done, items.length);
          const returned = this.run(statement.body, this.bind(statement.pattern, item, block(), range));
          if (returned) return returned;
        }
        return undefined;
      }
      default: {
        const value = this.evaluate(statement.value, scope);
        if (statement.kind === "declare") this.bind(statement.pattern, value, scope, range);
        if (statement.kind === "assign") scope.assign(statement.name, value);
        if (statement.kind === "export" && value.kind !== "function") {
          this.host.export(statement.name, toValue(value, this.place(range, scope)), range);
        }
        return undefined;
      }
    }
  }

  private bind(pattern: Pattern, datum: Datum, scope: Scope, range: Range): Scope {
    if (typeof pattern === "string") scope.declare(pattern, datum);
    else for (const part of pattern) this.bind(part.pattern, this.member(datum, part.key, range), scope, range);
    return scope;
  }

  private place(range: Range, scope: Scope): Omit<Call, "items" | "keywords"> {
    const origin = (index?: number): Origin => {
      const path = [...(scope.turn > 0 ? [scope.turn] : []), ...(index === undefined ? [] : [index])];
      return { source: "configuration", range, instance: "", path: path.length > 0 ? path : undefined };
    };
    return { range, origin, language: this.language, budget: this.budget };
  }

  evaluate(expression: Expression, scope: Scope): Datum {
    this.budget.spend(40);
    const { range } = expression;
    const place = this.place(range, scope);
    switch (expression.kind) {
      case "literal":
        return expression.value === undefined ? NOTHING : primitive(expression.value, place.origin());
      case "name":
        return scope.get(expression.name, range);
      case "module":
        return { kind: "module", path: expression.path };
      case "template":
        return joined(
          expression.parts.map((part) => this.evaluate(part, scope)),
          "",
          place,
        );
      case "list":
        return list(this.items(expression.items, scope), place.origin());
      case "record":
        return { ...this.record(expression.entries, scope), origin: place.origin() };
      case "member": {
        const object = this.evaluate(expression.object, scope);
        const key = primitiveOf(this.evaluate(expression.key, scope), expression.key.range);
        return this.member(object, typeof key === "number" ? key : String(key), range);
      }
      case "call": {
        const callee = this.evaluate(expression.callee, scope);
        const call = {
          ...place,
          items: this.items(expression.items, scope),
          keywords: this.record(expression.keywords, scope),
        };
        if (callee.kind === "module") return callModule(callee.path, call, this.host);
        if (callee.kind !== "function") throw notSimulated("this call", range);
        return callee.call(call);
      }
      case "function":
        return { kind: "function", call: (call) => this.enter(expression, scope, call) };
      case "operation":
        return operate(
          expression.operator,
          expression.operands.map((operand) => () => this.evaluate(operand, scope)),
          place,
        );
      case "comprehension":
        return { ...this.comprehend(expression, scope), origin: place.origin() };
      case "unsupported":
        throw notSimulated(expression.what, range);
    }
  }

  private member(object: Datum, key: string | number, range: Range): Datum {
    const member = memberOf(object, key, this.language);
    if (!member)
      throw new NotSimulated(`whyplan knows no ${typeof key === "number" ? "element" : "member"} ${key} here.`, range);
    return member;
  }

  private items(items: readonly Item[], scope: Scope): Datum[] {
    const data = items.flatMap(({ value, spread }) => {
      const datum = this.evaluate(value, scope);
      return spread ? itemsOf(datum, value.range) : [datum];
    });
    this.budget.spend(data.length);
    return data;
  }

  private record(written: readonly RecordEntry[], scope: Scope): RecordDatum {
    const [entries, places] = [new Map<string, Datum>(), new Map<string, Range>()];
    for (const { key, value } of written) {
      const name = key && textOf(this.evaluate(key, scope), this.place(key.range, scope));
      const datum = this.evaluate(value, scope);
      for (const [added, entry] of name === undefined
        ? recordOf(datum, value.range).entries
        : [[name, datum] as const]) {
        this.budget.spend(1);
        entries.set(added, entry);
        places.set(added, value.range);
      }
    }
    return { kind: "record", entries, places };
  }

  private enter({ parameters, body, range }: ExpressionOf<"function">, outer: Scope, { items, keywords }: Call): Datum {
    checkLimit("nesting", ++this.depth);
    this.budget.spend(32);
    try {
      const scope = new Scope(outer);
      for (const [index, pattern] of parameters.entries()) {
        const byKeyword = typeof pattern === "string" ? keywords.entries.get(pattern) : undefined;
        this.bind(pattern, items[index] ?? byKeyword ?? NOTHING, scope, range);
      }
      return this.run(body, scope) ?? NOTHING;
    } finally {
      this.depth--;
    }
  }

  private comprehend({ clauses, entry }: ExpressionOf<"comprehension">, outer: Scope): ListDatum | RecordDatum {
    const turns = clauses.reduce((scopes, clause) => scopes.flatMap((scope) => this.turnsOf(clause, scope)), [outer]);
    if (!entry.key)
      return { kind: "list", items: this.budget.map(turns, (scope) => this.evaluate(entry.value, scope)) };
    return { kind: "record", entries: new Map(turns.flatMap((scope) => [...this.record([entry], scope).entries])) };
  }

  private turnsOf({ pattern, value }: Clause, scope: Scope): Scope[] {
    const datum = this.evaluate(value, scope);
    if (pattern === undefined) return isTrue(datum, this.place(value.range, scope)) ? [scope] : [];
    const items = itemsOf(datum, value.range);
    this.budget.spend(16 * items.length);
    return items.map((item) => this.bind(pattern, item, new Scope(scope), value.range));
  }
}
