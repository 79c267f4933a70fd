import {
  append,
  formatPath,
  groupBy,
  startWork,
  untraced,
  type Diagnostic,
  type Phase,
  type Range,
  type Site,
} from "../../base/index.ts";
import { parseReference, type Variable } from "../../config/index.ts";
import {
  constantScope,
  reduce,
  withTypeDefaults,
  type Reduction,
  type Resolved,
  type Scope,
} from "../../evaluate/index.ts";
import { formatKey } from "../../state/index.ts";
import { childrenOf, keyOf, type Expression, type Step, type Traversal } from "../../syntax/index.ts";
import { convert, isPrimitiveType, stringValue, unknownValue, withMarks, type Value } from "../../values/index.ts";
import { withoutKeys } from "../read/address.ts";
import { rangeKey, within } from "../read/source.ts";
import { perTrace, type Trace, type TracedOf } from "../read/trace.ts";
import { isLiteral } from "./reductions.ts";

/** One evaluation of one whole expression: an argument of one instance, a local, an output, a condition. */
export interface Occurrence extends TracedOf<"expression"> {
  /** With the site's address, this names it: `tags`, `ingress[0].port`, `condition`, or nothing for a local. */
  readonly attribute: string;
}

/** A named value that a reference reads, and the steps that are left after its name. */
export interface Named {
  readonly address: string;
  readonly rest: readonly Step[];
}

/** A chain of locals is followed this far for their values, which keeps the stack shallow. */
const MOST_SUBSTITUTED = 40;

export const occurrencesOf = perTrace((trace) => new Occurrences(trace));

/** The expressions that a plan evaluated, each of which can be evaluated again step by step. */
export class Occurrences {
  readonly trace: Trace;
  private readonly phases = new Map<Phase, ReadonlyMap<string, readonly Occurrence[]>>();
  private readonly reductions = new Map<Occurrence, Reduction>();
  private readonly defaults = new Map<string, Occurrence>();
  private substituting = 0;

  constructor(trace: Trace) {
    this.trace = trace;
  }

  inPhase(phase: Phase): ReadonlyMap<string, readonly Occurrence[]> {
    if (!this.phases.has(phase)) {
      // To check a reference against a schema, the walk evaluates a made-up one in a constant scope.
      const written = this.trace
        .events("expression", phase)
        .filter(({ event: { scope } }) => !scope?.constant || !scope.names);
      const byAddress = groupBy(written, ({ site }) => site.address);
      this.phases.set(phase, new Map([...byAddress].map(([address, events]) => [address, this.withNames(events)])));
    }
    return this.phases.get(phase)!;
  }

  /** Those of one instance: as planned, or as validated if planning never came to it. */
  at(address: string, phase: Phase = "plan"): readonly Occurrence[] {
    const found = this.inPhase(phase).get(address) ?? [];
    const others = found.length > 0 ? [] : this.inPhase(phase === "plan" ? "validate" : "plan").get(address);
    const all = [...found, ...(others ?? [])];
    const fallback = all.some(({ attribute }) => attribute === "") ? undefined : this.defaultOf(address);
    return fallback ? [fallback, ...all] : all;
  }

  /** The expression that gives a local, a variable or an output its value. */
  definition(address: string, phase: Phase): Occurrence | undefined {
    const own = (candidates: readonly Occurrence[]): Occurrence | undefined =>
      candidates.find(({ attribute }) => attribute === "");
    // A tfvars file is read once, before the first walk.
    const given = address.startsWith("var.") ? own(this.inPhase("plan").get(address) ?? []) : undefined;
    return given ?? own(this.at(address, phase));
  }

  /** The one in which an event at this site and range happened. */
  holding({ address, phase, attribute }: Site, range: Range): Occurrence | undefined {
    const path = formatPath(attribute ?? []);
    return this.at(address, phase).find(
      ({ event, site }) => within(range, event.expression.range) && formatPath(site.attribute ?? []) === path,
    );
  }

  /** Every instance of the innermost whole expression that holds the range. */
  around(range: Range, phases: readonly Phase[] = ["plan", "validate"]): Occurrence[] {
    for (const phase of phases) {
      const found = this.inFile(phase, range.file).filter(({ event }) => within(range, event.expression.range));
      if (found.length > 0) return found;
    }
    return [];
  }

  private readonly files = new Map<Phase, Map<string, Occurrence[]>>();

  inFile(phase: Phase, file: string): readonly Occurrence[] {
    if (!this.files.has(phase)) {
      const all = [...this.inPhase(phase).values()].flat();
      this.files.set(
        phase,
        groupBy(all, ({ event }) => event.expression.range.file),
      );
    }
    return this.files.get(phase)!.get(file) ?? [];
  }

  /** The module instance whose names the expression reads. A module's argument is written in its caller. */
  prefixOf({ site, event }: Occurrence): string {
    const { prefix } = this.trace.place(site.address);
    const variable = this.trace.source.variable(site.address);
    const isArgument = variable && prefix !== "" && !within(event.expression.range, variable.blockRange);
    return isArgument ? this.trace.place(prefix.slice(0, -1)).prefix : prefix;
  }

  /** The variable, local or module output that a traversal reads, if it reads one. */
  named(traversal: Traversal, prefix: string): Named | undefined {
    const reference = parseReference(traversal);
    if (reference.kind === "var" || reference.kind === "local")
      return { address: prefix + reference.address, rest: reference.rest };
    if (reference.kind !== "module") return undefined;
    const [first, ...others] = reference.rest;
    const [output, ...rest] = first?.kind === "index" ? others : reference.rest;
    const key = first?.kind === "index" ? formatKey(keyOf(first)) : "";
    return output?.kind === "attribute"
      ? { address: `${prefix}${reference.address}${key}.output.${output.name}`, rest }
      : undefined;
  }

  /**
   * Evaluates it again, step by step. Validation takes every variable to be unknown, which makes a poor picture, so
   * there the variables get their real values, as long as validation's errors still arise.
   */
  reduction(occurrence: Occurrence): Reduction {
    let reduction = this.reductions.get(occurrence);
    if (reduction) return reduction;
    const { event, site } = occurrence;
    if (!event.scope) reduction = this.fromEvents(occurrence);
    else {
      const real = site.phase === "validate" ? this.withRealValues(occurrence, event.scope) : undefined;
      reduction = real ?? reduce(event.expression, event.scope, site.phase);
    }
    this.reductions.set(occurrence, reduction);
    return reduction;
  }

  /** What a variable holds once its type and its defaults are applied to the value that it is given. */
  asDeclared(variable: Variable, given: Value, address: string): Value | undefined {
    const work = untraced(startWork());
    const converted = convert(
      withTypeDefaults(given, variable.typeDefaults, this.constants(address), work),
      variable.type,
      work,
    );
    const marks = (["sensitive", "ephemeral"] as const).filter((mark) => variable[mark]);
    return converted.ok ? withMarks(converted.value, marks.length > 0 ? marks : undefined) : undefined;
  }

  private constants(address: string): Scope {
    const { release, files } = this.trace.history;
    return constantScope({ release, files, libraries: new Map() }, address);
  }

  private withNames(events: readonly TracedOf<"expression">[]): Occurrence[] {
    const taken = new Map<string, number>();
    return events.map((traced) => {
      const name = this.nameOf(traced);
      const count = (taken.get(name) ?? 0) + 1;
      taken.set(name, count);
      return { ...traced, attribute: count === 1 ? name : `${name}#${count}` };
    });
  }

  private nameOf({ site, event }: TracedOf<"expression">): string {
    if (site.attribute?.length) return formatPath(site.attribute);
    const { source } = this.trace;
    const { local, resource } = this.trace.place(site.address);
    const { expression } = event;
    const conditions = source.variable(site.address)?.validations ?? source.output(site.address)?.preconditions ?? [];
    const isCondition = conditions.some(
      ({ condition, errorMessage }) => expression === condition || expression === errorMessage,
    );
    return resource || local.startsWith("check.") || isCondition ? "condition" : "";
  }

  /** Validation does not evaluate a root variable's default, and a bad default stops Terraform before any walk. */
  private defaultOf(address: string): Occurrence | undefined {
    const expression = this.trace.terraform011 ? undefined : this.trace.source.variable(address)?.default;
    if (!expression || this.trace.history.variables?.has(address.slice("var.".length))) return undefined;
    if (!this.defaults.has(address)) {
      const scope = this.constants(address);
      const { value, errors: diagnostics } = reduce(expression, scope, "plan");
      const site: Site = { phase: this.trace.phase, address, range: expression.range };
      this.defaults.set(address, {
        event: { kind: "expression", expression, scope, value, diagnostics },
        site,
        attribute: "",
      });
    }
    return this.defaults.get(address);
  }

  private withRealValues(occurrence: Occurrence, scope: Scope): Reduction | undefined {
    if (this.substituting >= MOST_SUBSTITUTED) return undefined;
    const { expression, diagnostics } = occurrence.event;
    const prefix = this.prefixOf(occurrence);
    const resolve = (traversal: Traversal): Resolved => {
      const named = this.named(traversal, prefix);
      const value = named && this.realValue(named.address);
      return value ? { value, rest: named.rest, address: named.address } : scope.resolve(traversal);
    };
    const { host, instance, names, constant, providers } = scope;
    this.substituting++;
    const real = reduce(expression, { host, instance, names, constant, providers, resolve }, "plan");
    this.substituting--;
    const placeOf = ({ title, range }: Diagnostic): string => `${title} ${range?.start}`;
    const found = new Set(real.errors.map(placeOf));
    return diagnostics.every((error) => found.has(placeOf(error))) ? real : undefined;
  }

  private readonly realValues = new Map<string, Value | undefined>();

  private realValue(address: string): Value | undefined {
    if (this.realValues.has(address)) return this.realValues.get(address);
    this.realValues.set(address, undefined);
    const variable = this.trace.source.variable(address);
    const flag = address.startsWith("var.")
      ? this.trace.history.variables?.get(address.slice("var.".length))
      : undefined;
    const definition = flag === undefined ? this.definition(address, "validate") : undefined;
    const reduction = definition && this.reduction(definition);
    const given =
      reduction?.errors.length === 0
        ? reduction.value
        : flag !== undefined && variable && isPrimitiveType(variable.type)
          ? stringValue(flag)
          : undefined;
    const output = this.trace.source.output(address);
    const value =
      given &&
      (variable
        ? this.asDeclared(variable, given, address)
        : withMarks(given, output?.sensitive ? ["sensitive"] : undefined));
    this.realValues.set(address, value);
    return value;
  }

  /** The language of 0.11 has no loops, so the values in the trace are all its steps. */
  private fromEvents({ event, site }: Occurrence): Reduction {
    const values = new Map<string, Value[]>();
    for (const traced of this.trace.events("evaluated", site.phase)) {
      if (traced.site.address === site.address) append(values, rangeKey(traced.event.range), traced.event.value);
    }
    const scope = this.constants(site.address);
    const build = (expression: Expression): Reduction => {
      if (isLiteral(expression)) return reduce(expression, scope, site.phase);
      const value =
        expression === event.expression ? event.value : (values.get(rangeKey(expression.range))?.[0] ?? unknownValue());
      return { expression, scope, rounds: [], value, parts: childrenOf(expression).map(build), errors: [], events: [] };
    };
    return build(event.expression);
  }
}

/** Whether the two are one expression of one declaration, in whichever instances. */
export function isSameExpression(a: Occurrence, b: Occurrence): boolean {
  return a.event.expression === b.event.expression && withoutKeys(a.site.address) === withoutKeys(b.site.address);
}
