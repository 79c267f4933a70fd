import { error, type Diagnostic } from "../../../base/index.ts";
import { providerKey, providerSource, type Module, type ProviderReference } from "../../../config/index.ts";
import type { Release } from "../../../releases/index.ts";
import { BUILT_IN_PROVIDER, providerAddress } from "../../../state/index.ts";
import type { ModuleNode, ProviderNode, ResourceNode } from "./node.ts";

/** Finds the provider configuration that a resource uses, and makes the resource need it. */
export function connectProvider(node: ResourceNode, release: Release): Diagnostic[] {
  const found = findProvider(node.in, node.resource.provider, node.source, (key) => (node.providerKey = key));
  if ("kind" in found) {
    node.provider = found;
    node.needs = node.needs.concat(found);
    return [];
  }
  const detail = `${node.in.prefix}${node.address} needs the provider configuration ${providerKey(found)}. Add a provider block with that alias, and pass it on in each module's providers argument.`;
  const passed = found !== node.resource.provider;
  return [
    error(
      passed
        ? `missing provider ${providerAddress(node.source, found.alias, release)}`
        : "Provider configuration not present",
      detail,
    ),
  ];
}

/**
 * A module's own block comes first, then what its call passes, then the parent's default. Aliases are not inherited.
 * If there is none, the result is the reference that leads nowhere.
 */
function findProvider(
  module: ModuleNode,
  wanted: ProviderReference,
  source: string,
  noteKey: (key: ResourceNode["providerKey"]) => void,
): ProviderNode | ProviderReference {
  if (wanted.key) noteKey({ expression: wanted.key, in: module });
  const own = module.providers.get(providerKey(wanted)) ?? (wanted.alias ? undefined : defaultOf(module, source));
  const { caller } = module;
  if (!caller) return own ?? (wanted.alias ? wanted : impliedProvider(module, wanted.name, source));
  // An empty block in a module only says that the module expects to be given this provider.
  const body = own?.block?.body;
  if (body && (body.attributes.length + body.blocks.length > 0 || own.block?.forEach)) return own;
  const passed = caller.call.providers.find(({ inChild }) => providerKey(inChild) === providerKey(wanted));
  if (passed) return findProvider(caller.in, passed.inParent, source, noteKey);
  return wanted.alias ? (own ?? wanted) : findProvider(caller.in, wanted, source, noteKey);
}

/** Modules may know one provider by different names. */
function defaultOf(module: ModuleNode, source: string): ProviderNode | undefined {
  for (const node of module.providers.values()) if (node.source === source && !node.block?.alias) return node;
  return undefined;
}

function impliedProvider(root: ModuleNode, name: string, source: string): ProviderNode {
  const node: ProviderNode = { kind: "provider", source, in: root, address: `provider.${name}`, needs: [] };
  root.providers.set(name, node);
  return node;
}

/** The source address of the provider that a module knows by this name. */
export function sourceIn(module: Module, localName: string): string {
  const source = providerSource(module, localName);
  return source === "builtin/terraform" ? BUILT_IN_PROVIDER : source;
}
