import { append, spanning } from "../../base/index.ts";
import { parseReference, providerKey, type ModuleTree, type Repeatable } from "../../config/index.ts";
import type { BlockOutline, Mention, ModuleOutline, Written } from "../../plans/index.ts";
import { keyOf, traversalsIn, visitExpression, type Body, type Expression, type Step } from "../../syntax/index.ts";
import type { History } from "../history.ts";
import { perInquiry, type Inquiry } from "../inquiry.ts";
import { bare } from "../read/source.ts";

/** The configuration as far as it is known: from the files, and from plan JSON for the modules that they lack. */
export const outlineOf: (inquiry: Inquiry) => ModuleOutline | undefined = perInquiry(({ trace, references }) => {
  const { configuration } = trace?.history ?? {};
  if (!trace || !configuration || trace.history.plan.failedIn === "load") return references?.root;
  const root = moduleOutline(configuration.root, references?.root, new Map());
  const variables = [...root.variables].map(([name, variable]) => {
    const written = givenValue(trace.history, name) ?? variable.value;
    const planned = references?.root?.variables.get(name)?.value;
    return [name, { ...variable, value: planned ? { ...planned, range: variable.value?.range } : written }] as const;
  });
  return { ...root, variables: new Map(variables) };
});

function givenValue({ variables, configuration }: History, name: string): Written | undefined {
  const flag = variables?.get(name);
  if (flag !== undefined) {
    const isScalar = !/^\s*[[{]/.test(flag);
    return { mentions: [], literals: isScalar ? [flag] : (flag.match(/[^\s"[\]{},=]+/g) ?? []), isScalar };
  }
  const given = configuration?.variableValues.get(name);
  return given && writtenOf([given.value]);
}

type Providers = ReadonlyMap<string, ReadonlyMap<string, Written>>;

function moduleOutline(
  { module, children }: ModuleTree,
  planned: ModuleOutline | undefined,
  inherited: Providers,
): ModuleOutline {
  const providers = new Map([...inherited, ...mapValues(module.providers, ({ body }) => argumentsOf(body))]);
  const resources = mapValues(module.resources, (resource) => ({
    ...blockOf(resource, resource.address),
    triggers: optional(resource.lifecycle.replaceTriggeredBy),
    provider: providers.get(providerKey(resource.provider)),
  }));
  const calls = mapValues(module.calls, (call) => {
    const [child, known] = [children.get(call.name), planned?.calls.get(call.name)?.module];
    const passed = call.providers.flatMap(({ inChild, inParent }) => {
      const found = providers.get(providerKey(inParent));
      return found ? [[providerKey(inChild), found] as const] : [];
    });
    return {
      ...blockOf(call, `module.${call.name}`),
      module: child ? moduleOutline(child, known, new Map([...providers, ...passed])) : known,
    };
  });
  return {
    resources: new Map([...(planned?.resources ?? []), ...resources]),
    calls: new Map([...(planned?.calls ?? []), ...calls]),
    variables: mapValues(module.variables, (variable) => ({
      value: variable.default && writtenOf([variable.default]),
      sensitive: variable.sensitive,
    })),
    outputs: mapValues(module.outputs, ({ value }) => writtenOf([value])),
    locals: mapValues(module.locals, ({ value }) => writtenOf([value])),
  };
}

function mapValues<From, To>(map: ReadonlyMap<string, From>, convert: (entry: From) => To): Map<string, To> {
  return new Map(Array.from(map, ([key, entry]) => [key, convert(entry)]));
}

function optional(expressions: readonly (Expression | undefined)[]): Written | undefined {
  return expressions[0] && writtenOf(expressions as Expression[]);
}

function blockOf({ body, count, forEach, dependsOn, range }: Repeatable, address: string): BlockOutline {
  return {
    address,
    arguments: argumentsOf(body),
    count: optional([count]),
    forEach: optional([forEach]),
    dependsOn: optional(dependsOn),
    range,
  };
}

function argumentsOf({ attributes, blocks }: Body): Map<string, Written> {
  const expressions = new Map(attributes.map(({ name, value }) => [name, [value]]));
  const collect = (name: string, body: Body): void => {
    for (const { value } of body.attributes) append(expressions, name, value);
    for (const inner of body.blocks) collect(name, inner.body);
  };
  for (const { type, labels, body } of blocks) {
    const name = type === "dynamic" ? (labels[0] ?? type) : type;
    if (!expressions.has(name)) expressions.set(name, []);
    collect(name, body);
  }
  return mapValues(expressions, writtenOf);
}

function writtenOf(expressions: readonly Expression[]): Written {
  const [literals, calls]: [string[], string[]] = [[], []];
  /** For `a.b[i].id` and `a.b[*].id`, the steps that follow the index, by the traversal before it. */
  const later = new Map<Expression, readonly Step[]>();
  for (const whole of expressions) {
    visitExpression(whole, (part) => {
      if (part.kind === "string" || part.kind === "bool") literals.push(String(part.value));
      else if (part.kind === "number") literals.push(part.text);
      else if (part.kind === "call") calls.push(part.name);
      else if (part.kind === "relative" && part.source.kind === "index") later.set(part.source.collection, part.steps);
      else if (part.kind === "splat" && part.each.kind === "relative") later.set(part.source, part.each.steps);
    });
  }
  const mentions = expressions.flatMap(traversalsIn).flatMap((traversal): Mention | [] => {
    const reference = parseReference(traversal);
    if (reference.kind === "invalid") return [];
    const steps = [...reference.rest, ...(later.get(traversal) ?? [])];
    const key = reference.rest[0]?.kind === "index" ? keyOf(reference.rest[0]) : undefined;
    return { subject: reference.address, key, attribute: steps.find((step) => step.kind === "attribute")?.name };
  });
  const [first, last] = [expressions[0], expressions.at(-1)];
  return {
    mentions,
    literals,
    calls,
    isScalar: expressions.length === 1 && ["string", "number", "bool"].includes(bare(first!).kind),
    range:
      first &&
      (first.range.file === last!.range.file && first.range.start <= last!.range.start
        ? spanning(first.range, last!.range)
        : first.range),
  };
}
