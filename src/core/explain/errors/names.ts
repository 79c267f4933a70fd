import type { Range } from "../../base/index.ts";
import { keyOf, traversalsIn, type Expression } from "../../syntax/index.ts";
import { someDeep, type Value } from "../../values/index.ts";
import type { Picture } from "../draw/picture.ts";
import { clip, listing, shortType } from "../draw/words.ts";
import { within } from "../read/source.ts";
import type { Trace } from "../read/trace.ts";
import { isLiteral } from "../stepper/reductions.ts";
import { inWords } from "../stepper/remarks.ts";
import { standsInSecret } from "../stepper/secrecy.ts";
import { nameOfPart, reach, type Hop } from "../stepper/trail.ts";
import type { Operand } from "./search.ts";
import { typeText } from "./types.ts";

/** Words for operands and for where they come from, without what is sensitive. */
export class Names {
  private readonly trace: Trace;
  private readonly picture: Picture;

  constructor(trace: Trace, picture: Picture) {
    this.trace = trace;
    this.picture = picture;
  }

  nameAt(expression: Expression, range: Range = expression.range): string {
    const source = this.picture.quote(range, 200);
    if (source.length <= 56 || expression.kind === "traversal") return clip(source, 80);
    if (expression.kind === "call") return `${expression.name}(…)`;
    return expression.kind === "for"
      ? "the for expression"
      : ["tuple", "object", "template", "conditional"].includes(expression.kind)
        ? `the ${expression.kind}`
        : "the expression";
  }

  /** A type in a sentence. That of a sensitive object would give its keys away. */
  typeOf(value: Value): string {
    return value.type.kind === "tuple"
      ? "list"
      : someDeep(value, (part) => this.picture.hides(part))
        ? shortType(value.type)
        : typeText(value.type);
  }

  words(value: Value): string {
    return inWords(this.picture, value);
  }

  /** `var.sizes.prod`. The keys of a sensitive value are sensitive too. */
  nameOf(hop: Hop): string {
    const [, owner, by] = /^(.*)\.(for_each|count)$/s.exec(hop.name) ?? [];
    if (by && hop.occurrence.attribute === by) return `the ${by} of ${owner}`;
    return this.isHidden(hop) ? hop.name : nameOfPart(hop);
  }

  /** `which is "production" in terraform.tfvars, line 1`, for the first hop of a trail. */
  setting(hop: Hop, withValue: boolean = true): string {
    const { source } = this.trace;
    const { range } = hop.end.reduction.expression;
    const value = reach(hop.whole.value, hop.path)!;
    const place = source.place(range);
    if (hop.lacks.length > 0 && !this.isHidden(hop)) return `leaves out ${hop.lacks[0]} in ${place}`;
    const isDefault = within(range, source.variable(hop.occurrence.site.address)?.default?.range);
    const isShort =
      withValue && !this.isHidden(hop) && !this.picture.hides(value) && ("value" in value || value.kind === "null");
    if (!isLiteral(hop.end.reduction.expression) && !["tuple", "object"].includes(hop.end.reduction.expression.kind))
      return `is ${this.nameAt((hop.maker ?? hop.end.reduction).expression)} in ${place}`;
    if (isDefault)
      return isShort ? `is left at its default, ${this.picture.text(value)}` : `is left at its default in ${place}`;
    return isShort ? `is ${this.picture.text(value)} in ${place}` : `is set in ${place}`;
  }

  /** A sentence on where an operand comes from, or nothing if it is written in place. */
  provenance(operand: Operand, subject: string = "It"): string | undefined {
    const [first, ...others] = operand.trail.hops;
    if (!first) return undefined;
    const name = this.nameOf(first);
    if (
      others.length === 0 &&
      (first.name.endsWith(operand.name) || operand.name === name || name.startsWith(`${operand.name}.`))
    )
      return `${upperFirst(name)} ${this.setting(first)}.${this.otherInputs(operand)}`;
    const way = others
      .map((hop) => hop.name)
      .filter((each) => each !== operand.name && !/\.(for_each|count)$/.test(each));
    return `${subject} comes from ${name}, which ${this.setting(first)}${way.length > 0 ? `, by way of ${listing(way, 3)}` : ""}.${this.otherInputs(operand)}`;
  }

  /** A trail takes one way back. This names the variables and locals that join it from the side. */
  private otherInputs({ trail, name }: Operand): string {
    const computed = [trail, ...trail.hops].flatMap(({ maker }) => (maker ? traversalsIn(maker.expression) : []));
    const inputs = computed.flatMap(({ root, steps: [step] }) =>
      (root === "var" || root === "local") && step ? `${root}.${keyOf(step)}` : [],
    );
    const others = [...new Set(inputs)].filter(
      (input) => !name.includes(input) && !trail.hops.some((hop) => hop.name.endsWith(input)),
    );
    return others.length > 0 ? ` It also depends on ${listing(others, 3)}.` : "";
  }

  isHidden(hop: Hop): boolean {
    return this.picture.secret || this.picture.hides(hop.whole.value) || standsInSecret(this.trace, hop.occurrence);
  }
}

/** A name from the source keeps its spelling at the start of a sentence. */
export function upperFirst(text: string): string {
  return /^(the|an?|it|its|this|one) /.test(text) ? text[0]!.toUpperCase() + text.slice(1) : text;
}
