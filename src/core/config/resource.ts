import type { Block } from "../syntax/index.ts";
import { resourceAddress } from "./address.ts";
import { decodeConditions, decodeDependsOn } from "./conditions.ts";
import { checkLabel } from "./constants.ts";
import { declarationOf, layout, onlyBlock, readBody, reportReserved, splitBody, withEscaped } from "./content.ts";
import { decodeLifecycle } from "./lifecycle.ts";
import type { Loading } from "./loading.ts";
import type { Check, Resource, ResourceMode } from "./module.ts";
import { decodeProviderReference, impliedProvider } from "./provider.ts";
import { decodeProvisioner } from "./provisioner.ts";
import { checkRepetition } from "./repetition.ts";

const ARGUMENTS = { count: {}, for_each: {}, provider: {}, depends_on: {} };
const BLOCKS = { lifecycle: {}, locals: {}, _: { needs: "escapingBlocks" } } as const;
const MANAGED = layout(ARGUMENTS, { ...BLOCKS, connection: {}, provisioner: { labels: ["type"] } });
const UNMANAGED = layout(ARGUMENTS, BLOCKS);
const CHECK = layout({}, { data: { labels: ["type", "name"] }, assert: {} });

const LABEL_TITLES = {
  managed: ["Invalid resource type name", "Invalid resource name"],
  data: ["Invalid data source name", "Invalid data resource name"],
  ephemeral: ["Invalid ephemeral resource type", "Invalid ephemeral resource name"],
} as const;

export function decodeResource(loading: Loading, block: Block): Resource {
  const mode: ResourceMode = block.type === "data" || block.type === "ephemeral" ? block.type : "managed";
  const type = checkLabel(loading, block, 0, LABEL_TITLES[mode][0]);
  const name = checkLabel(loading, block, 1, LABEL_TITLES[mode][1]);
  const address = resourceAddress(mode, type, name);
  const { content, rest } = splitBody(loading, block.body, mode === "managed" ? MANAGED : UNMANAGED);
  reportReserved(loading, content, block.type, ["locals"]);
  const { enabled, ...lifecycle } = decodeLifecycle(loading, onlyBlock(loading, content, "lifecycle"), mode, address);
  const forEach = content.attributes.get("for_each");
  if (forEach && !loading.release.does("resourceForEach")) {
    const detail = "This release has no for_each on resources yet. Use count.";
    loading.error(`Reserved argument name in ${block.type} block`, detail, forEach.nameRange);
  } else checkRepetition(loading, content, enabled);
  const provider = content.value("provider");
  const connection = onlyBlock(loading, content, "connection")?.body;
  return {
    range: block.headerRange,
    blockRange: block.range,
    mode,
    type,
    name,
    address,
    typeRange: block.labelRanges[0]!,
    count: content.value("count"),
    forEach: forEach?.value,
    dependsOn: decodeDependsOn(loading, content.value("depends_on")),
    body: withEscaped(loading, content, rest),
    provider: (provider && decodeProviderReference(loading, provider)) ?? { name: impliedProvider(type) },
    enabled: enabled?.value,
    lifecycle,
    connection,
    provisioners: content.blocksOf("provisioner").map((inner) => decodeProvisioner(loading, inner, connection)),
  };
}

export function decodeCheck(loading: Loading, block: Block): { check: Check; data?: Resource } {
  const name = checkLabel(loading, block, 0, "Invalid check block name");
  const content = readBody(loading, block.body, CHECK);
  const check = { ...declarationOf(block), name, asserts: decodeConditions(loading, content, "assert") };
  if (content.blocksOf("assert").length === 0) {
    loading.error("Zero assert blocks", "A check needs at least one assert block.", block.headerRange);
  }
  const [dataBlock, ...others] = content.blocksOf("data");
  for (const { headerRange } of others) {
    loading.error("Multiple data resource blocks", "A check can hold only one data source.", headerRange);
  }
  if (!dataBlock) return { check };
  for (const { name: argument, nameRange } of dataBlock.body.attributes) {
    if (argument !== "count" && argument !== "for_each") continue;
    loading.error(`Invalid "${argument}" attribute`, "The data source of a check cannot be repeated.", nameRange);
  }
  return { check, data: { ...decodeResource(loading, dataBlock), check: name } };
}
