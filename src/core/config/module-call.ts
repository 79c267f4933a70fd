import { traversalsIn, type Block, type Expression } from "../syntax/index.ts";
import { decodeDependsOn } from "./conditions.ts";
import { checkLabel, constantBool, constantString, literalText, versionRequirement } from "./constants.ts";
import { declarationOf, layout, onlyBlock, readBody, reportReserved, splitBody, withEscaped } from "./content.ts";
import type { Loading } from "./loading.ts";
import type { ModuleCall } from "./module.ts";
import { decodeProviderReference, providerKey } from "./provider.ts";
import { checkRepetition } from "./repetition.ts";

const MODULE_CALL = layout(
  {
    source: { required: true },
    version: {},
    count: {},
    for_each: {},
    depends_on: {},
    providers: {},
    ignore_nested_deprecations: { needs: "constVariables" },
  },
  { lifecycle: {}, locals: {}, provider: { labels: ["type"] }, _: { needs: "escapingBlocks" } },
);

const LIFECYCLE = layout({ enabled: {} });

export function decodeModuleCall(loading: Loading, block: Block): ModuleCall {
  const name = checkLabel(loading, block, 0, "Invalid module instance name");
  const { content, rest } = splitBody(loading, block.body, MODULE_CALL);
  const hasLifecycle = loading.release.does("enabledArgument");
  reportReserved(loading, content, "module", [...(hasLifecycle ? [] : ["lifecycle"]), "locals", "provider"]);
  const lifecycle = hasLifecycle ? onlyBlock(loading, content, "lifecycle") : undefined;
  const enabled = lifecycle && readBody(loading, lifecycle.body, LIFECYCLE).attributes.get("enabled");
  const repetition = ["count", "for_each", "depends_on"].flatMap((argument) => content.attributes.get(argument) ?? []);
  if (repetition.length === 0 || loading.release.does("moduleRepetition")) checkRepetition(loading, content, enabled);
  else {
    for (const { name: argument, nameRange } of repetition) {
      loading.error(
        "Reserved argument name in module block",
        `In this release a module has no ${argument} yet.`,
        nameRange,
      );
    }
  }
  const source = content.value("source");
  const version = content.attributes.get("version");
  const [computedSource, computedVersion] = [source, version?.value].map((written) =>
    written && isComputed(loading, written) ? written : undefined,
  );
  return {
    name,
    source: computedSource ? "" : (constantString(loading, source) ?? ""),
    sourceRange: source?.range ?? block.headerRange,
    version: version && !computedVersion ? versionRequirement(loading, version.value, version.range) : undefined,
    computedSource,
    computedVersion,
    count: content.value("count"),
    forEach: content.value("for_each"),
    enabled: enabled?.value,
    ignoresDeprecations: constantBool(loading, content.value("ignore_nested_deprecations")),
    dependsOn: decodeDependsOn(loading, content.value("depends_on")),
    providers: decodePassedProviders(loading, content.value("providers")),
    body: withEscaped(loading, content, rest),
    ...declarationOf(block),
  };
}

function isComputed({ release }: Loading, expression: Expression): boolean {
  const isPlain = literalText(expression) !== undefined && traversalsIn(expression).length === 0;
  return !isPlain && release.does("computedModuleSources");
}

function decodePassedProviders(loading: Loading, map: Expression | undefined): ModuleCall["providers"] {
  if (map && map.kind !== "object")
    loading.error("Invalid expression", "Write providers = { name = name.alias }.", map.range);
  const passed = new Map<string, ModuleCall["providers"][number]>();
  for (const { key, value } of map?.kind === "object" ? map.items : []) {
    const inChild = decodeProviderReference(loading, key);
    const inParent = decodeProviderReference(loading, value);
    if (!inChild || !inParent) continue;
    const name = providerKey(inChild);
    if (passed.has(name)) loading.error("Duplicate provider address", `${name} is passed twice.`, value.range);
    else passed.set(name, { inChild, inParent });
  }
  return [...passed.values()];
}
