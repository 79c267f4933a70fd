import { append, type Range, type Site } from "../../base/index.ts";
import { visitExpression } from "../../syntax/index.ts";
import { hasMark, isSensitive, partsOf, type Value } from "../../values/index.ts";
import { rangeKey } from "./source.ts";
import { argumentAt, perTrace, type Trace } from "./trace.ts";

export const hiddenIn = perTrace((trace) => new Hidden(trace));

export function isMarkedSecret(value: Value): boolean {
  return isSensitive(value) || hasMark(value, "ephemeral");
}

/**
 * A value is marked sensitive only from the variable, argument or call that says so. Steps go back before that, to where
 * it is written and has no mark yet. There it is known by its origin.
 */
export class Hidden {
  /** The expressions that make a sensitive value, and all that are inside them. */
  private readonly makers = new Set<string>();
  private readonly literals = new Map<string, Range[]>();
  private readonly seen = new Set<Value>();
  private readonly trace: Trace;

  constructor(trace: Trace) {
    this.trace = trace;
    const { source, history } = trace;
    for (const phase of ["validate", "plan"] as const) {
      for (const { event, site } of trace.events("argument-set", phase))
        if (this.isSecretPlace(site)) this.add(event.written);
      for (const { event, site } of trace.events("expression", phase))
        // An output is often called sensitive for one part of a whole resource, whose other parts the plan prints.
        if (
          source.variable(site.address)?.sensitive ??
          (source.output(site.address)?.sensitive && "value" in event.value)
        )
          this.add(event.value);
      for (const { event } of trace.events("called", phase)) if (event.name === "sensitive") this.add(event.result);
    }
    for (const variable of history.configuration?.root.module.variables.values() ?? []) {
      if (variable.default && (variable.sensitive || variable.ephemeral)) this.addMaker(variable.default.range);
    }
  }

  /** Whether the variable, output or resource argument at the site is declared to be sensitive. */
  isSecretPlace(site: Site): boolean {
    const { source } = this.trace;
    const declared = source.variable(site.address) ?? source.output(site.address);
    if (declared) return declared.sensitive || declared.ephemeral;
    const member = site.attribute && this.trace.member(argumentAt(site));
    return !!member && "type" in member && !!(member.sensitive ?? member.writeOnly);
  }

  readonly hides = (value: Value): boolean =>
    isMarkedSecret(value) || (!!value.origin?.range && this.makers.has(rangeKey(value.origin.range)));

  /** The text with a dot for each character of a sensitive literal, so that offsets in it still hold. */
  mask(text: string, { file, start }: Range): string {
    let masked = text;
    for (const literal of this.literals.get(file) ?? []) {
      const [from, to] = [Math.max(0, literal.start - start), Math.min(text.length, literal.end - start)];
      if (from < to)
        masked = masked.slice(0, from) + masked.slice(from, to).replaceAll(/[^\s"]/g, "•") + masked.slice(to);
    }
    return masked;
  }

  private add(value: Value): void {
    if (this.seen.has(value)) return;
    this.seen.add(value);
    // That a flag is true gives nothing away, and an unknown holds nothing.
    const isPlain = value.kind === "bool" || value.kind === "null" || value.kind === "unknown";
    if (value.origin?.range && !isPlain) this.addMaker(value.origin.range);
    for (const part of partsOf(value)) this.add(part);
  }

  private addMaker(range: Range): void {
    if (this.makers.has(rangeKey(range))) return;
    this.makers.add(rangeKey(range));
    const written = this.trace.source.expression(range);
    if (!written) return append(this.literals, range.file, range);
    visitExpression(written, (part) => {
      this.makers.add(rangeKey(part.range));
      if (part.kind === "string" || part.kind === "number") append(this.literals, range.file, part.range);
    });
  }
}
