import { inferSchema } from "../../../evaluate/index.ts";
import { createProvider, type Provider } from "../../../providers/index.ts";
import type { Block } from "../../../schema/index.ts";
import { providerName } from "../../../state/index.ts";
import { unmarkedDeep, type Value } from "../../../values/index.ts";
import type { ProviderNode } from "../graph/node.ts";
import type { PlanInput } from "../input.ts";
import { softenFor } from "../resource/model.ts";
import { EvalContext } from "./eval-context.ts";
import type { ModuleInstance } from "./module-instance.ts";
import type { Walk } from "./walk.ts";

export function visitProvider(walk: Walk, node: ProviderNode, module: ModuleInstance): void {
  const { input } = walk.project;
  const body = node.block?.body;
  let config: Value | undefined;
  if (body) {
    const name = providerName(node.source);
    const release = input.providers.get(name);
    const schema = withoutRequired(input.schemas.providerBlock(name, release) ?? inferSchema([body]));
    const exact = release === undefined || input.schemas.releases(name).includes(release);
    config = new EvalContext(walk, module, module.prefix + node.address).evaluateBody(
      body,
      schema,
      softenFor(exact ? undefined : `${name} ${release}`),
    );
    if (!config) return;
  }
  if (walk.validating) config = undefined;
  walk.providers.set(node, { provider: providerFor(node.source, input, config), config });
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
  return createProvider({
    name,
    release: input.providers.get(name),
    schemas,
    providerParts: input.providerParts,
    config: config && unmarkedDeep(config),
    cloud,
    terraform,
  });
}
