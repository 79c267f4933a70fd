import type { Range } from "../base/index.ts";
import { asLiteral, staticTraversal } from "../syntax/index.ts";
import type { Attribute, Expression, ObjectItem } from "../syntax/index.ts";
import { literalText, staticList, versionRequirement } from "./constants.ts";
import type { Loading } from "./loading.ts";
import type { ProviderReference, RequiredProvider } from "./module.ts";
import { checkLocalName } from "./provider.ts";

/** One entry of `required_providers`: a version constraint, or an object. */
export function decodeRequirement(loading: Loading, { name, value }: Attribute): RequiredProvider {
  const { range } = value;
  checkLocalName(loading, name, range);
  if (literalText(value) !== undefined || !loading.release.does("providerRequirementObjects")) {
    return { name, version: versionRequirement(loading, value, range), aliases: [], range };
  }
  const items = value.kind === "object" ? value.items : [];
  if (value.kind !== "object") reportShape(loading, range);
  return items.reduce((soFar, item) => ({ ...soFar, ...decodeRequirementItem(loading, name, item) }), {
    name,
    aliases: [],
    range,
  } as RequiredProvider);
}

function reportShape(loading: Loading, range: Range): void {
  const detail = "A requirement is an object with source, version and configuration_aliases, and nothing else.";
  loading.error("Invalid required_providers object", detail, range);
}

function decodeRequirementItem(loading: Loading, name: string, { key, value }: ObjectItem): Partial<RequiredProvider> {
  const literal = asLiteral(value);
  const text = literal.kind === "string" ? literal.value : undefined;
  switch (literalText(key) ?? "") {
    case "version":
      if (text !== undefined) return { version: versionRequirement(loading, value, value.range) };
      loading.error("Invalid version constraint", "The version must be a string, written out.", value.range);
      return {};
    case "source":
      if (text === undefined) loading.error("Invalid source", "The source must be a string, written out.", value.range);
      else if (loading.release.does("providerAddresses")) checkSource(loading, text, value.range);
      return { source: text };
    case "configuration_aliases":
      return { aliases: staticList(loading, value).flatMap((item) => decodeAlias(loading, name, item) ?? []) };
    default:
      if (loading.release.does("checksPassedProviders")) reportShape(loading, key.range);
      return {};
  }
}

function checkSource(loading: Loading, source: string, range: Range): void {
  const detail = 'A source is written "namespace/type" or "host/namespace/type", in letters, digits and dashes.';
  const parts = source.split("/").reverse();
  const wrong = parts.slice(0, 2).findIndex((part) => !/^[\p{L}\d]+(?:-[\p{L}\d]+)*$/u.test(part));
  if (parts.length > 3 || parts.includes("")) loading.error("Invalid provider source string", detail, range);
  else if (wrong === 0 || parts[0]!.startsWith("terraform-")) loading.error("Invalid provider type", detail, range);
  else if (wrong === 1) loading.error("Invalid provider namespace", detail, range);
}

function decodeAlias(loading: Loading, name: string, item: Expression): ProviderReference | undefined {
  const traversal = staticTraversal(item);
  const [step] = traversal?.steps ?? [];
  if (traversal?.root === name && step?.kind !== "index") return { name, alias: step?.name, range: item.range };
  const title = traversal ? "Invalid configuration_aliases value" : "Invalid expression";
  return loading.error(title, `Each item is written ${name}.alias, without quotes.`, item.range);
}
