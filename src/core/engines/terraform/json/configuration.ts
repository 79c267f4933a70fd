import { compareText, goQuote, relativePath, startWork } from "../../../base/index.ts";
import {
  parseReference,
  providerKey,
  type ProviderReference,
  type Repeatable,
  type Variable,
} from "../../../config/index.ts";
import {
  constantScope,
  evaluateBody,
  evaluateExpression,
  traversalsInBody,
  withTypeDefaults,
} from "../../../evaluate/index.ts";
import { providerName } from "../../../releases/index.ts";
import { bodyOf, isNestedBlock, memberOf, type Attribute, type Block } from "../../../schema/index.ts";
import {
  keyOf,
  resolveBlocks,
  traversalsIn,
  type Body,
  type Expression,
  type Traversal,
} from "../../../syntax/index.ts";
import {
  convert,
  isWhollyKnown,
  parseJson,
  partAt,
  typeToJson,
  unknownValue,
  valueToJson,
  withoutOptional,
  type Value,
} from "../../../values/index.ts";
import type { PlanInput } from "../input.ts";
import { isResource, type CallNode, type ModuleNode, type ResourceNode } from "../graph/node.ts";
import { sourceIn } from "../graph/providers.ts";
import type { Project } from "../walk/project.ts";

// The `configuration` of a JSON plan, as command/jsonconfig writes it upstream. A key whose value is undefined is left out.

export function configurationJson(project: Project): unknown {
  const providers = new Map<string, ProviderConfig>();
  for (const module of project.graph.modules) addProviders(module, providers, project);
  const own = [...providers].flatMap(([key, { json, from }]) => (from ? [] : [[key, json] as const]));
  return { provider_config: record(own), root_module: moduleJson(project.graph.root, { ...project, providers }) };
}

interface ProviderConfig {
  readonly source: string;
  readonly json: unknown;
  /** The key of the configuration that is passed in or inherited in its place. */
  readonly from?: string;
}

type Context = Project & { readonly providers: ReadonlyMap<string, ProviderConfig> };

function record(entries: Iterable<readonly [string, unknown]>): object | undefined {
  const sorted = [...entries].sort(([a], [b]) => compareText(a, b));
  return sorted.length > 0 ? Object.fromEntries(sorted) : undefined;
}

function list<Item>(items: readonly Item[]): readonly Item[] | undefined {
  return items.length > 0 ? items : undefined;
}

function keyFor(module: ModuleNode, name: string): string {
  return module.prefix ? `${module.prefix.slice(0, -1)}:${name}` : name;
}

function providerConfigKey(module: ModuleNode, reference: ProviderReference, { providers }: Context): string {
  const key = keyFor(module, providerKey(reference));
  return providers.get(key)?.from ?? key;
}

/** Parents come first, so what a module is given is there already. */
function addProviders(node: ModuleNode, providers: Map<string, ProviderConfig>, { input, release }: Project): void {
  const { module, prefix, caller } = node;
  const add = (reference: ProviderReference, inParent: ProviderReference | undefined, body?: Body): void => {
    const { name, alias } = reference;
    const source = sourceIn(module, name);
    const schema = input.schemas.providerBlock(providerName(source), input.providers.get(providerName(source)));
    const constraints = [module.requiredProviders.get(name), module.providers.get(providerKey(reference))];
    const json = {
      name,
      full_name: release.qualifiedSource(source),
      alias,
      version_constraint: constraints.flatMap((one) => one?.version?.constraint ?? []).join(", ") || undefined,
      module_address: prefix.slice(0, -1) || undefined,
      expressions: body && bodyJson(body, schema, input),
    };
    const parentKey = caller && inParent && keyFor(caller.in, providerKey(inParent));
    const parent = parentKey === undefined ? undefined : providers.get(parentKey);
    const from = parent?.source === source ? (parent.from ?? parentKey) : undefined;
    providers.set(keyFor(node, providerKey(reference)), { source, json, from });
  };
  const users = [...module.resources.values(), ...(module.actions?.values() ?? [])];
  const named = [
    ...module.requiredProviders.values(),
    ...module.providers.values(),
    ...users.map(({ provider }) => provider),
  ];
  for (const name of new Set(named.map((one) => one.name))) add({ name }, { name });
  for (const { inChild, inParent } of caller?.call.providers ?? []) add(inChild, inParent);
  for (const block of module.providers.values()) add(block, undefined, block.body);
}

function moduleJson(moduleNode: ModuleNode, project: Context): unknown {
  const { module, nodes } = moduleNode;
  const { input } = project;
  const isDetailed = project.release.does("jsonPlanDescribesVariables");
  const resources = nodes.filter(isResource).filter(({ resource }) => resource.mode !== "ephemeral");
  const inOrder = (mode: string): ResourceNode[] =>
    resources.filter(({ resource }) => resource.mode === mode).sort((a, b) => compareText(a.address, b.address));
  return {
    outputs: record(
      Array.from(module.outputs, ([name, { sensitive, value, dependsOn, description, deprecated }]) => [
        name,
        {
          sensitive: sensitive || undefined,
          expression: expressionJson(value, input),
          depends_on: dependsOnJson(dependsOn),
          description: description || undefined,
          deprecated: isDetailed ? deprecated?.message : undefined,
        },
      ]),
    ),
    resources: list([...inOrder("managed"), ...inOrder("data")].map((node) => resourceJson(node, project))),
    module_calls: record(
      nodes.flatMap((node) => (node.kind === "call" ? [[node.call.name, callJson(node, project)]] : [])),
    ),
    variables: record(
      Array.from(module.variables, ([name, variable]) => {
        const { description, sensitive, type, deprecated } = variable;
        const value = defaultValue(variable, input);
        return [
          name,
          {
            // Terraform prints an ephemeral default too, but it is meant to be kept nowhere.
            default: value && !variable.ephemeral ? plainJson(value) : undefined,
            description: description || undefined,
            sensitive: sensitive || undefined,
            ...(isDetailed && {
              type: type.kind === "dynamic" ? undefined : typeToJson(withoutOptional(type)),
              required: !value || undefined,
              deprecated: deprecated?.message,
            }),
          },
        ];
      }),
    ),
    actions: list(
      Array.from(module.actions?.values() ?? [], (action) => ({
        address: action.address,
        type: action.type,
        name: action.name,
        provider_config_key: providerConfigKey(moduleNode, action.provider, project),
        ...repetitionJson({ ...action, dependsOn: [] }, input),
      })).sort((a, b) => compareText(a.address, b.address)),
    ),
  };
}

export function defaultValue({ default: written, type, typeDefaults }: Variable, input: PlanInput): Value | undefined {
  if (!written) return undefined;
  const [scope, work] = [constantScope(input), startWork()];
  const { value } = evaluateExpression(written, scope, work);
  const result = convert(withTypeDefaults(value, typeDefaults, scope, work), type, work);
  return result.ok ? result.value : value;
}

export function plainJson(value: Value): unknown {
  return parseJson(valueToJson(value));
}

function resourceJson(node: ResourceNode, project: Context): unknown {
  const { models, input } = project;
  const { address, mode, type, name, body, provisioners } = node.resource;
  const { block, version = 0 } = models.of(node);
  return {
    address,
    mode,
    type,
    name,
    provider_config_key: providerConfigKey(node.in, node.resource.provider, project),
    provisioners: list(
      provisioners.map((one) => ({ type: one.type, expressions: bodyJson(one.body, undefined, input) })),
    ),
    expressions: bodyJson(body, block, input),
    schema_version: version,
    ...repetitionJson(node.resource, input),
  };
}

function callJson({ call, child, in: caller }: CallNode, project: Context): unknown {
  return {
    source:
      call.source || (child && relativePath(caller.module.folder, child.module.folder).replace(/^(?!\.\.\/)/, "./")),
    expressions: bodyJson(call.body, undefined, project.input),
    ...repetitionJson(call, project.input),
    module: child ? moduleJson(child, project) : {},
    version_constraint: call.version?.constraint,
  };
}

function repetitionJson(
  { count, forEach, dependsOn }: Pick<Repeatable, "count" | "forEach" | "dependsOn">,
  input: PlanInput,
): object {
  const unlessEmpty = (expression: Expression | undefined): unknown => {
    const json = expression && expressionJson(expression, input);
    return json && Object.values(json).some((part) => part !== undefined) ? json : undefined;
  };
  return {
    count_expression: unlessEmpty(count),
    for_each_expression: unlessEmpty(forEach),
    depends_on: dependsOnJson(dependsOn),
  };
}

function dependsOnJson(traversals: readonly Traversal[]): unknown {
  return list(traversals.map((traversal) => referencesJson(traversal)[0]));
}

/** Dynamic blocks are left out, as they are upstream. */
function bodyJson(written: Body, schema: Block | undefined, input: PlanInput): object | undefined {
  const labelsOf = (name: string): string[] | undefined => {
    const nested = schema?.blocks.get(name);
    return nested && (nested.nesting === "map" ? ["key"] : []);
  };
  const { attributes, blocks } = resolveBlocks(written, labelsOf, true).tree;
  const members = new Map<string, unknown>(attributes.map(({ name, value }) => [name, expressionJson(value, input)]));
  for (const { type, labels, body } of blocks) {
    const member = schema && memberOf(schema, type);
    if (!member) continue;
    if (!isNestedBlock(member)) {
      if (!members.has(type)) members.set(type, blocksAsAttribute(written, type, member, input));
      continue;
    }
    const json = bodyJson(body, bodyOf(member), input) ?? {};
    const earlier = members.get(type);
    if (member.nesting === "map") members.set(type, { ...(earlier as object), [labels[0]!]: json });
    else if (member.nesting === "list" || member.nesting === "set")
      members.set(type, [...((earlier ?? []) as unknown[]), json]);
    else members.set(type, json);
  }
  return record(members);
}

/** An attribute that is written as blocks, such as a security group's `ingress`, counts as one expression. */
function blocksAsAttribute(body: Body, name: string, attribute: Attribute, input: PlanInput): object {
  const blocks = body.blocks.filter(({ type }) => type === name);
  const own = { ...body, attributes: [], blocks };
  const schema = { attributes: new Map([[name, attribute]]), blocks: new Map() };
  const value = partAt(evaluateBody(own, schema, constantScope(input), startWork()).value, name);
  return valueAndReferences(value ?? unknownValue(), traversalsInBody(own));
}

function valueAndReferences(value: Value, traversals: readonly Traversal[]): object {
  return {
    constant_value: isWhollyKnown(value) ? plainJson(value) : undefined,
    references: list(traversals.flatMap(referencesJson)),
  };
}

function expressionJson(expression: Expression, input: PlanInput): object {
  const { value } = evaluateExpression(expression, constantScope(input), startWork());
  return valueAndReferences(value, traversalsIn(expression));
}

/** The reference in full, and then ever shorter, down to the object that it names. */
function referencesJson(traversal: Traversal): string[] {
  const reference = parseReference(traversal);
  if (reference.kind === "invalid") return [];
  const texts = [reference.address];
  for (const step of reference.rest) {
    const key = keyOf(step);
    texts.push(
      texts.at(-1) + (step.kind === "attribute" ? `.${key}` : `[${typeof key === "string" ? goQuote(key) : key}]`),
    );
  }
  // An output is followed back to its module instance, and no further.
  const stopsAtInstance =
    reference.kind === "module" && reference.rest[0]?.kind === "index" && reference.rest.length > 1;
  return texts.slice(stopsAtInstance ? 1 : 0).reverse();
}
