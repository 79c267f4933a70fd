import type { Range } from "../base/index.ts";
import { asCode, asLiteral, isIdentifier, staticTraversal } from "../syntax/index.ts";
import type { Attribute, Block, Expression, ObjectItem } from "../syntax/index.ts";
import { constantString, literalText, staticList, unquoted, versionRequirement } from "./constants.ts";
import { declarationOf, layout, reportReserved, splitBody, withEscaped } from "./content.ts";
import type { Loading } from "./loading.ts";
import type { Module, ProviderBlock, ProviderReference, RequiredProvider } from "./module.ts";

const RESERVED_ARGUMENTS = ["count", "depends_on", "for_each", "source"];
const PROVIDER = layout(
  { alias: {}, version: {}, count: {}, depends_on: {}, for_each: {}, source: {} },
  { lifecycle: {}, locals: {}, _: { needs: "escapingBlocks" } },
);

/** `aws` or `aws.west`: the key of `Module.providers`. */
export function providerKey({ name, alias }: Pick<ProviderReference, "name" | "alias">): string {
  return alias ? `${name}.${alias}` : name;
}

/** Which provider a module means by a local name, as `namespace/type`. */
export function providerSource(module: Module, localName: string): string {
  const written = module.requiredProviders.get(localName)?.source ?? localName;
  const [type, namespace] = written.toLowerCase().split("/").reverse();
  return `${namespace ?? (type === "terraform" ? "builtin" : "hashicorp")}/${type}`;
}

function checkLocalName(loading: Loading, name: string, range: Range): void {
  if (/^[\p{Ll}\d]+(?:-[\p{Ll}\d]+)*$/u.test(name) || !loading.release.does("providerAddresses")) return;
  const detail = `"${name}" cannot name a provider: use only lower-case letters, digits and single dashes.`;
  loading.error("Invalid provider local name", detail, range);
}

export function decodeProvider(loading: Loading, block: Block): ProviderBlock {
  const name = block.labels[0]!;
  checkLocalName(loading, name, block.headerRange);
  const { content, rest } = splitBody(loading, block.body, PROVIDER);
  reportReserved(loading, content, "provider", ["lifecycle", "locals"]);
  for (const { name: argument, nameRange } of content.attributes.values()) {
    if (argument === "for_each" && loading.release.does("providerForEach")) {
      loading.unsupported("for_each on a provider", nameRange);
    } else if (RESERVED_ARGUMENTS.includes(argument)) {
      loading.error("Reserved argument name in provider block", `A provider block cannot set ${argument}.`, nameRange);
    }
  }
  const alias = constantString(loading, content.value("alias"));
  if (content.attributes.has("alias") && !isIdentifier(alias ?? "")) {
    const detail = `The alias of provider "${name}" in ${loading.place(block.headerRange)} must be a plain name.`;
    loading.error("Invalid provider configuration alias", detail);
  }
  const written = content.attributes.get("version");
  const version = written && versionRequirement(loading, written.value, written.range);
  return { ...declarationOf(block), name, alias, version, body: withEscaped(loading, content, rest) };
}

export function decodeProviderReference(loading: Loading, written: Expression): ProviderReference | undefined {
  const title = "Invalid provider configuration reference";
  const detail = "Write the provider's name, or its name, a dot and an alias. It cannot be computed.";
  const traversal = staticTraversal(unquoted(loading, written, "references"));
  const [step, extra] = traversal?.steps ?? [];
  if ((extra || asCode(written).kind === "index") && loading.release.does("providerForEach")) {
    return loading.unsupported("an instance of a repeated provider", written.range);
  }
  if (!traversal || extra || step?.kind === "index") return loading.error(title, detail, written.range);
  checkLocalName(loading, traversal.root, traversal.rootRange);
  return { name: traversal.root, alias: step?.name, range: written.range };
}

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
