import { traversalsIn, type Expression } from "../syntax/index.ts";
import type { Loading } from "./loading.ts";
import type { Module, ModuleCall, ModuleTree, ProviderBlock, ProviderReference, Resource } from "./module.ts";
import { providerKey, providerSource } from "./provider.ts";

/** An empty provider block only asks for a configuration to be passed in. */
export function isConfigured({ body, version, forEach }: ProviderBlock): boolean {
  return body.attributes.length + body.blocks.length > 0 || version !== undefined || forEach !== undefined;
}

/** How one module declares its providers, picks their instances and passes them on. */
export function checkProviders(loading: Loading, tree: ModuleTree): void {
  const { module } = tree;
  for (const resource of module.resources.values()) checkKey(loading, module, resource.provider, resource, "resource");
  for (const call of module.calls.values())
    for (const { inParent } of call.providers) checkKey(loading, module, inParent, call, "module");
  for (const { target, provider } of module.imports) {
    const resource =
      target.modules.length === 0 && module.resources.get(`${target.resource!.type}.${target.resource!.name}`);
    if (!provider || !resource || (resource.provider.range && providerKey(resource.provider) === providerKey(provider)))
      continue;
    const detail = "An import uses the provider of its resource. Set provider in the resource block.";
    loading.error("Invalid import provider argument", detail, provider.range);
  }
  if (loading.release.does("warnsOfProxyProviders")) warnOfDeclarations(loading, tree);
}

function checkKey(
  loading: Loading,
  module: Module,
  reference: ProviderReference,
  user: Resource | ModuleCall,
  noun: string,
): void {
  const { key, range } = reference;
  const name = providerKey(reference);
  const forEach = module.providers.get(name)?.forEach;
  const title = `Invalid ${noun} provider configuration`;
  if (forEach && !key) loading.error(title, `${name} has for_each, so pick one of its instances in brackets.`, range);
  else if (key && !forEach) loading.error(title, `${name} has no for_each, so it takes no key.`, range);
  else if (forEach && user.forEach && isSameReading(loading, forEach, user.forEach)) {
    const detail = "A provider must outlive its objects, so it cannot lose a key in the same plan as they do.";
    loading.warn(`Provider configuration for_each matches ${noun}`, detail, forEach.range);
  }
}

function isSameReading({ files }: Loading, a: Expression, b: Expression): boolean {
  const [first, second] = [a, b].map(({ range }) => files.get(range.file)!.slice(range.start, range.end));
  return first === second && traversalsIn(a).length > 0;
}

function warnOfDeclarations(loading: Loading, { module, children, path }: ModuleTree): void {
  const sources = new Set<string>();
  for (const { name, range } of module.requiredProviders.values()) {
    const source = providerSource(module, name);
    if (sources.has(source)) loading.warn("Duplicate required provider", `${source} has another name here too.`, range);
    sources.add(source);
  }
  for (const block of path.length > 0 ? module.providers.values() : []) {
    const detail =
      "A module says which providers it takes in required_providers, with configuration_aliases for aliases.";
    if (!isConfigured(block)) loading.warn("Redundant empty provider block", detail, block.range);
  }
  const checkDeclared = (within: Module, reference: ProviderReference): void => {
    const required = within.requiredProviders.get(reference.name);
    const key = providerKey(reference);
    if (
      within.providers.has(key) ||
      (reference.alias ? required?.aliases.some((one) => providerKey(one) === key) : required)
    )
      return;
    const detail = `The module in ${within.folder} does not declare ${key}. Add it to required_providers there.`;
    loading.warn("Reference to undefined provider", detail, reference.range);
  };
  for (const [name, child] of children) {
    for (const { inChild, inParent } of module.calls.get(name)!.providers) {
      checkDeclared(child.module, inChild);
      if (!inParent.alias) checkDeclared(module, inParent);
    }
  }
}
