import { remembering, type Range } from "../base/index.ts";
import { withoutPublicHost } from "../releases/index.ts";
import { asCode, isIdentifier, staticTraversal } from "../syntax/index.ts";
import type { Block, Expression } from "../syntax/index.ts";
import { constantString, unquoted, versionRequirement } from "./constants.ts";
import { declarationOf, layout, reportReserved, splitBody, withEscaped } from "./content.ts";
import type { Loading } from "./loading.ts";
import type { Module, ProviderBlock, ProviderReference } from "./module.ts";

const RESERVED_ARGUMENTS = ["count", "depends_on", "for_each", "source"];
const PROVIDER = layout(
  { alias: {}, version: {}, count: {}, depends_on: {}, for_each: {}, source: {} },
  { lifecycle: {}, locals: {}, _: { needs: "escapingBlocks" } },
);

/** `aws` or `aws.west`: the key of `Module.providers`. */
export function providerKey({ name, alias }: Pick<ProviderReference, "name" | "alias">): string {
  return alias ? `${name}.${alias}` : name;
}

/** Which provider a module means by a local name, as `namespace/type`, after its host if that is no public registry. */
export function providerSource(module: Module, localName: string): string {
  return qualified(module.requiredProviders.get(localName)?.source ?? localName);
}

const qualified = remembering((written) => {
  const source = withoutPublicHost(written.toLowerCase()).replace(/^terraform\.io\/(?=builtin\/)/, "");
  return source.includes("/") ? source : `${source === "terraform" ? "builtin" : "hashicorp"}/${source}`;
});

export function impliedProvider(type: string): string {
  return type.split("_", 1)[0]!;
}

export function checkLocalName(loading: Loading, name: string, range: Range): void {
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
    if (argument === "for_each" && loading.release.does("providerForEach")) continue;
    if (RESERVED_ARGUMENTS.includes(argument)) {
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
  if (written && loading.release.does("warnsOfProviderVersions")) {
    const title = "Version constraints inside provider configuration blocks are deprecated";
    loading.warn(title, "Move the version to required_providers.", written.value.range);
  }
  const forEach = loading.release.does("providerForEach") ? content.value("for_each") : undefined;
  if (forEach && !alias)
    loading.error(
      'Alias required when using "for_each"',
      "The default configuration cannot be repeated.",
      forEach.range,
    );
  return { ...declarationOf(block), name, alias, version, forEach, body: withEscaped(loading, content, rest) };
}

export function decodeProviderReference(loading: Loading, written: Expression): ProviderReference | undefined {
  const title = "Invalid provider configuration reference";
  const detail = "Write the provider's name, or its name, a dot and an alias. It cannot be computed.";
  const code = asCode(unquoted(loading, written, "references"));
  const takesKey = loading.release.does("providerForEach");
  const traversal = staticTraversal(takesKey && code.kind === "index" ? code.collection : code);
  const [step, ...extra] = traversal?.steps ?? [];
  const key = code.kind === "index" ? code.key : extra[0]?.kind === "index" ? extra[0].key : undefined;
  if (
    !traversal ||
    step?.kind === "index" ||
    (key && !step) ||
    extra.length > (takesKey && key && code.kind !== "index" ? 1 : 0)
  )
    return loading.error(title, detail, written.range);
  checkLocalName(loading, traversal.root, traversal.rootRange);
  return { name: traversal.root, alias: step?.name, key, range: written.range };
}
