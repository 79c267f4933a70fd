import type { Block, Expression } from "../../syntax/index.ts";
import { DYNAMIC, listType, mapType, STRING, type Type } from "../../values/index.ts";
import { resourceAddress } from "../address.ts";
import { declarationOf } from "../content.ts";
import { isLocalSource, isRemoteSource } from "../folders.ts";
import { NO_LIFECYCLE } from "../lifecycle.ts";
import type { Loading } from "../loading.ts";
import type { Lifecycle, ModuleCall, Output, ProviderBlock, ProviderReference, Resource, Variable } from "../module.ts";
import { impliedProvider } from "../provider.ts";
import { checkInterpolations, checkKeys, Fields, plainText, quotedTraversal, refuseFile, without } from "./fields.ts";

const TYPES = new Map<string, Type>(Object.entries({ string: STRING, list: listType(DYNAMIC), map: mapType(DYNAMIC) }));
const DATA_ARGUMENTS = ["count", "depends_on", "provider"];
const RESOURCE_ARGUMENTS = [...DATA_ARGUMENTS, "connection", "provisioner", "lifecycle"];

// Spreads come last: V8 gives a shape of its own to each object that adds keys after a leading spread, which is slow.

export function decodeVariable(loading: Loading, block: Block): Variable {
  const name = block.labels[0]!;
  const fields = new Fields(block.body);
  checkKeys(loading, `variable[${name}]`, fields, ["type", "default", "description"]);
  const fallback = fields.get("default");
  const inferred = fallback?.kind === "tuple" ? "list" : fallback?.kind === "object" ? "map" : "string";
  const declared = fields.text("type") ?? inferred;
  const typeRange = fields.get("type")?.range;
  if (!TYPES.has(declared)) {
    const message = `Variable '${name}' type must be one of [string, map, list] - '${declared}' is not a valid type`;
    refuseFile(loading, message, "", typeRange ?? block.headerRange);
  } else if (fallback && declared !== inferred) {
    refuseFile(
      loading,
      `'${name}' has a default value which is not of type '${declared}' (got '${inferred}')`,
      "",
      fallback.range,
    );
  }
  return {
    name,
    type: TYPES.get(declared) ?? STRING,
    typeRange,
    default: fallback,
    description: fields.text("description"),
    validations: [],
    nullable: false,
    sensitive: false,
    ephemeral: false,
    ...declarationOf(block),
  };
}

export function decodeOutput(loading: Loading, block: Block): Output {
  const name = block.labels[0]!;
  const fields = new Fields(block.body);
  const value = fields.get("value");
  if (value) checkInterpolations(loading, `Error reading config for output ${name}`, value);
  else loading.error(`output "${name}": missing required 'value' argument`, "", block.headerRange);
  const others = fields.entries.filter(
    (entry) => !["value", "sensitive", "description", "depends_on"].includes(entry.name),
  );
  if (others[0])
    loading.error(
      `output "${name}": invalid keys: ${others.map((entry) => entry.name).join(", ")}`,
      "",
      others[0].range,
    );
  return {
    name,
    value: value ?? { kind: "string", value: "", range: block.headerRange },
    description: fields.text("description"),
    sensitive: fields.flag("sensitive"),
    ephemeral: false,
    dependsOn: fields.list("depends_on").map(quotedTraversal),
    preconditions: [],
    ...declarationOf(block),
  };
}

function providerReference(text: string, { range }: Pick<Expression, "range">): ProviderReference {
  const [name = "", alias] = text.split(".");
  return { name, alias, range };
}

export function decodeProvider(loading: Loading, block: Block): ProviderBlock {
  const name = block.labels[0]!;
  const fields = new Fields(block.body);
  const body = without(block.body, ["alias", "version"]);
  checkInterpolations(loading, `Error reading config for provider config ${name}`, body);
  const constraint = fields.text("version");
  const version = constraint ? { constraint, range: fields.get("version")!.range } : undefined;
  return { name, alias: fields.text("alias"), version, body, ...declarationOf(block) };
}

export function decodeModuleCall(loading: Loading, block: Block): ModuleCall {
  const name = block.labels[0]!;
  const fields = new Fields(block.body);
  const body = without(block.body, ["source", "version", "providers"]);
  checkInterpolations(loading, `Error reading config for ${name}`, body);
  const source = fields.text("source") ?? "";
  const sourceRange = fields.get("source")?.range ?? block.headerRange;
  if (source.includes("${"))
    loading.error(`module "${name}": module source cannot contain interpolations`, "", sourceRange);
  if (source === "")
    loading.error(`module "${name}": source is missing`, 'Set source, as in source = "./folder".', sourceRange);
  const providers = new Fields(fields.get("providers")).entries.map((entry) => ({
    inChild: providerReference(entry.name, entry),
    inParent: providerReference(plainText(entry.value) ?? "", entry.value),
  }));
  // A local folder needs no leading dot yet.
  const isBare = source !== "" && !isLocalSource(source) && !isRemoteSource(source);
  return {
    name,
    source: isBare ? `./${source}` : source,
    sourceRange,
    dependsOn: [],
    providers,
    body,
    ...declarationOf(block),
  };
}

export function decodeResource(loading: Loading, block: Block): Resource {
  const [type, name] = block.labels as [string, string];
  const mode = block.type === "data" ? "data" : "managed";
  const fields = new Fields(block.body);
  checkInterpolations(
    loading,
    `Error reading config for ${type}[${name}]`,
    without(block.body, ["depends_on", "lifecycle"]),
  );
  const provider = fields.get("provider");
  const count = fields.get("count");
  if (count && (count.kind === "bool" || plainText(count) === undefined)) {
    refuseFile(
      loading,
      `Error parsing count for ${type}[${name}]`,
      "A count is a whole number, or a string that gives one.",
      count.range,
    );
  }
  return {
    mode,
    type,
    name,
    address: resourceAddress(mode, type, name),
    typeRange: block.labelRanges[0]!,
    count,
    dependsOn: fields.list("depends_on").map(quotedTraversal),
    body: without(block.body, mode === "data" ? DATA_ARGUMENTS : RESOURCE_ARGUMENTS),
    provider: provider ? providerReference(plainText(provider) ?? "", provider) : { name: impliedProvider(type) },
    lifecycle: mode === "data" ? NO_LIFECYCLE : decodeLifecycle(loading, `${type}[${name}]`, fields.all("lifecycle")),
    provisioners: block.body.blocks
      .filter((inner) => inner.type === "provisioner")
      .map((inner) => ({
        type: inner.labels[0] ?? "",
        when: new Fields(inner.body).text("when") === "destroy" ? "destroy" : "create",
        body: without(inner.body, ["when", "on_failure", "connection"]),
        ...declarationOf(inner),
      })),
    ...declarationOf(block),
  };
}

/** An ignored path is one step: the text that flat keys must start with. */
function decodeLifecycle(loading: Loading, owner: string, [first, second]: readonly Expression[]): Lifecycle {
  if (!first) return NO_LIFECYCLE;
  if (second) refuseFile(loading, `${owner}: Multiple lifecycle blocks found, expected one`, "", second.range);
  const fields = new Fields(first);
  checkKeys(loading, owner, fields, ["create_before_destroy", "ignore_changes", "prevent_destroy"]);
  for (const { name, value } of fields.entries) {
    if (name === "ignore_changes" || !value.unquoted) continue;
    refuseFile(loading, `Error parsing lifecycle for ${owner}`, `${name} cannot hold an interpolation.`, value.range);
  }
  const ignored = fields
    .list("ignore_changes")
    .map((item) => ({ path: [plainText(item) ?? ""], traversal: quotedTraversal(item) }));
  return {
    ...NO_LIFECYCLE,
    createBeforeDestroy: fields.flag("create_before_destroy"),
    preventDestroy: fields.flag("prevent_destroy"),
    ignoreChanges: ignored.some(({ path }) => path[0] === "*") ? "all" : ignored,
  };
}
