import { inferSchema } from "../../../evaluate/index.ts";
import type { Provider } from "../../../providers/index.ts";
import type { Block } from "../../../schema/index.ts";
import { providerName } from "../../../releases/index.ts";
import { formatKey, type InstanceKey } from "../../../state/index.ts";
import type { Body } from "../../../syntax/index.ts";
import { convert, isSensitive, STRING, unmarkedDeep, type Value } from "../../../values/index.ts";
import type { ProviderNode, ResourceNode } from "../graph/node.ts";
import type { PlanInput } from "../input.ts";
import { softenFor } from "../resource/model.ts";
import { EvalContext } from "./eval-context.ts";
import type { ModuleInstance, Repetition } from "./module-instance.ts";
import { expand, validateRepetition } from "./repetition.ts";
import type { Walk } from "./walk.ts";

export function visitProvider(walk: Walk, node: ProviderNode, module: ModuleInstance): void {
  const { block, address, source } = node;
  const outer = new EvalContext(walk, module, module.prefix + address);
  const repetitions: readonly Repetition[] | undefined = !block?.forEach
    ? [{}]
    : walk.validating
      ? [validateRepetition(block, outer)]
      : expand(block, outer);
  const instances = new Map<InstanceKey, Provider>();
  for (const repetition of repetitions ?? []) {
    const config = block && configOf(source, block.body, outer.with({ repetition }));
    if (block && !config) return;
    instances.set(repetition.key, providerFor(source, walk.project.input, walk.validating ? undefined : config));
  }
  walk.providers.set(node, instances);
}

function configOf(source: string, body: Body, evalContext: EvalContext): Value | undefined {
  const { input } = evalContext.walk.project;
  const name = providerName(source);
  const release = input.providers.get(name);
  const schema = withoutRequired(input.schemas.providerBlock(name, release) ?? inferSchema([body]));
  const exact = release === undefined || input.schemas.releases(name).includes(release);
  return evalContext.evaluateBody(body, schema, softenFor(exact ? undefined : `${name} ${release}`));
}

/** The provider of one resource instance. After an error it is one without a configuration. */
export function providerOf(node: ResourceNode, evalContext: EvalContext): { provider: Provider; key?: string } {
  const { walk } = evalContext;
  const instances = walk.providers.get(node.provider!)!;
  const key = node.providerKey && providerKeyOf(node.providerKey, evalContext);
  const provider = instances.get(walk.validating ? undefined : key);
  if (!provider && key !== undefined) {
    const detail = `${evalContext.instance} is to use ${node.provider!.address}${formatKey(key)}, but for_each has no such key.`;
    walk.refuse("Provider instance not present", detail);
  }
  return { provider: provider ?? providerFor(node.source, walk.project.input), key };
}

function providerKeyOf(
  { expression, in: writtenIn }: NonNullable<ResourceNode["providerKey"]>,
  own: EvalContext,
): string | undefined {
  const { walk } = own;
  let evalContext = own;
  for (let { module } = own; module.node !== writtenIn; module = module.parent!)
    evalContext = new EvalContext(walk, module.parent!, own.instance, { repetition: module.repetition });
  const value = evalContext.evaluate(expression);
  const key = value && convert(value, STRING, evalContext.work);
  if (key?.ok && key.value.kind === "string" && !isSensitive(key.value)) return key.value.value;
  if (!value || (walk.validating && value.kind === "unknown")) return undefined;
  const detail = "It must be a string that is known while planning, and not sensitive.";
  return void walk.refuse("Invalid provider instance key", detail, expression.range, value);
}

/** What a provider requires, such as a region, it also takes from the environment, which cannot be seen from here. */
function withoutRequired({ attributes, blocks }: Block): Block {
  return {
    attributes: new Map(Array.from(attributes, ([name, attribute]) => [name, { ...attribute, required: false }])),
    blocks,
  };
}

/** Without `config`, it is the provider as an empty block configures it. */
export function providerFor(source: string, input: PlanInput, config?: Value): Provider {
  const { schemas, cloud, release: terraform } = input;
  const name = providerName(source);
  return input.createProvider!({
    name,
    release: input.providers.get(name),
    schemas,
    providerParts: input.providerParts,
    config: config && unmarkedDeep(config),
    cloud,
    terraform,
  });
}
