import { formatPath, type Path } from "../../base/index.ts";
import { parseReference } from "../../config/index.ts";
import { boundValue, type Reduction } from "../../evaluate/index.ts";
import { formatKey } from "../../state/index.ts";
import { keyOf } from "../../syntax/index.ts";
import { within } from "../read/source.ts";
import type { Step, StoryName } from "../step.ts";
import type { Occurrence, Occurrences } from "./occurrences.ts";

export const EXPRESSION = "expression";

/** Where the value that a reference reads is written. */
export interface Definition {
  /** In full: `module.a.var.x`, `aws_x.y[0].tags`, `the for_each of aws_x.y`. */
  readonly name: string;
  readonly occurrence: Occurrence;
  /** From the definition's value to the part that is read. */
  readonly path: Path;
  /** The reference reads the instances that this `count` or `for_each` makes, and not its value. */
  readonly repeats?: boolean;
}

export function storyName({ site, attribute }: Occurrence, path: Path = []): StoryName {
  return { kind: EXPRESSION, address: site.address, attribute: joinName(attribute, formatPath(path)) };
}

/** `aws_x.y` and `tags` give `aws_x.y.tags`. */
export function joinName(head: string, tail: string): string {
  return head === "" || tail === "" || tail.startsWith("[") ? head + tail : `${head}.${tail}`;
}

export function labelOf({ site, attribute }: Occurrence): string {
  return joinName(site.address, attribute);
}

export function intoOf(definition: Definition | undefined): Step["into"] {
  return definition && { ...storyName(definition.occurrence), label: labelOf(definition.occurrence) };
}

/** `inner` leads on into the value that is read. Undefined for what no expression gives: an attribute that the provider sets, or a name that a `for` binds. */
export function definitionOf(
  occurrences: Occurrences,
  from: Occurrence,
  { expression, scope }: Reduction,
  inner: Path = [],
): Definition | undefined {
  if (expression.kind !== "traversal") return undefined;
  const { phase } = from.site;
  const at = (address: string, attribute: string, path: Path, repeats?: boolean): Definition | undefined => {
    const occurrence = occurrences.at(address, phase).find((each) => each.attribute === attribute);
    return occurrence && { name: labelOf(occurrence), occurrence, path, repeats };
  };
  if (boundValue(scope, expression.root))
    return iteratorOf(occurrences, from, expression.root, [...expression.steps.map(keyOf), ...inner]);

  const prefix = occurrences.prefixOf(from);
  const named = occurrences.named(expression, prefix);
  const occurrence = named && occurrences.definition(named.address, phase);
  if (occurrence) return { name: named.address, occurrence, path: [...named.rest.map(keyOf), ...inner] };

  const reference = parseReference(expression);
  if (reference.kind === "each" || reference.kind === "count") {
    const { owner, key } = repeaterOf(occurrences, from);
    const isValue = reference.name === "value" && key !== undefined;
    return at(
      owner,
      reference.kind === "each" ? "for_each" : "count",
      isValue ? [key, ...reference.rest.map(keyOf), ...inner] : [],
      !isValue,
    );
  }
  if (reference.kind !== "resource" && reference.kind !== "module") return undefined;
  const address = prefix + reference.address;
  const repetition = at(address, "count", [], true) ?? at(address, "for_each", [], true);
  const steps = [...reference.rest.map(keyOf), ...inner];
  if (steps.length === 0) return repetition;
  const [member, ...path] = steps.slice(repetition ? 1 : 0);
  const instance = address + (repetition ? formatKey(steps[0]) : "");
  if (typeof member !== "string") return undefined;
  // terraform_data gives back its input.
  const argument =
    reference.kind === "resource" && reference.type === "terraform_data" && member === "output" ? "input" : member;
  return reference.kind === "module" ? at(`${instance}.output.${member}`, "", path) : at(instance, argument, path);
}

/** The resource or module call whose `count` or `for_each` an expression sees, and the key of its instance. */
export function repeaterOf(
  { trace }: Occurrences,
  { site }: Pick<Occurrence, "site">,
): { owner: string; key?: string } {
  const { prefix, local } = trace.place(site.address);
  const instance = local.startsWith("var.") ? prefix.slice(0, -1) : site.address;
  const [, owner = instance, key] =
    /^(.*?)\[(\d+|"(?:[^"\\]|\\.)*")\]$/s.exec(instance.slice(trace.place(instance).prefix.length)) ?? [];
  if (key === undefined) return { owner };
  const expanded = trace.place(instance).prefix + owner;
  const keys = trace.events("instances-expanded", site.phase).find((each) => each.site.address === expanded)
    ?.event.keys;
  const found = keys?.find((each) => formatKey(each) === `[${key}]`);
  return { owner: expanded, key: typeof found === "string" ? found : undefined };
}

/** The `for_each` of the dynamic block whose iterator has this name. */
function iteratorOf(
  occurrences: Occurrences,
  { site, event }: Occurrence,
  name: string,
  steps: Path,
): Definition | undefined {
  const iterator = event.scope && boundValue(event.scope, name);
  if (iterator?.kind !== "object") return undefined;
  const element = iterator.entries.get("value");
  const expansion = occurrences.trace
    .events("dynamic-expanded", site.phase)
    .find(
      (each) =>
        each.site.address === site.address &&
        each.event.iterator === name &&
        within(event.expression.range, each.event.range) &&
        each.event.blocks.some((block) => block.element === element),
    )?.event;
  const occurrence = occurrences.at(site.address, site.phase).find((each) => each.event.value === expansion?.forEach);
  if (!expansion || !occurrence) return undefined;
  const position = expansion.blocks.findIndex((block) => block.element === element);
  const { key } = expansion.blocks[position]!;
  const [part, ...rest] = steps;
  const step = key.kind === "string" && expansion.forEach.kind !== "set" ? key.value : position;
  return {
    name: labelOf(occurrence),
    occurrence,
    path: part === "value" ? [step, ...rest] : [],
    repeats: part !== "value",
  };
}
