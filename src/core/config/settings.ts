import { parseConstraints, satisfies } from "../releases/index.ts";
import { keywordOf, type Block } from "../syntax/index.ts";
import { staticList, versionRequirement } from "./constants.ts";
import { justAttributes, layout, readBody } from "./content.ts";
import type { Loading } from "./loading.ts";
import type { RequiredProvider, VersionRequirement } from "./module.ts";
import { decodeRequirement } from "./required-providers.ts";

const TERRAFORM = layout(
  { required_version: {}, experiments: {}, language: {} },
  {
    required_providers: {},
    backend: { labels: ["type"] },
    cloud: { needs: "cloudBlocks" },
    provider_meta: { labels: ["provider"], needs: "providerAddresses" },
    encryption: { needs: "encryptionBlocks" },
  },
);

/** What a module's `terraform` blocks say. A backend is only checked: the state is always the scenario's. */
export interface Settings {
  requiredVersions: VersionRequirement[];
  readonly requiredProviders: Map<string, RequiredProvider>;
  readonly experiments: Set<string>;
}

export function decodeSettings(loading: Loading, blocks: readonly Block[], overrides: readonly Block[]): Settings {
  const settings: Settings = { requiredVersions: [], requiredProviders: new Map(), experiments: new Set() };
  const inner = blocks.flatMap((block) => addSettings(loading, settings, block));
  const repeats = (type: string): Block[] => inner.filter((block) => block.type === type).slice(1);
  for (const { headerRange } of repeats("backend")) {
    const title = loading.release.does("quotesBackendInTitles")
      ? "Duplicate 'backend' configuration block"
      : "Duplicate backend configuration";
    loading.error(title, "A module can have only one backend.", headerRange);
  }
  for (const { headerRange } of repeats("required_providers")) {
    const detail = "A module can have only one required_providers block. Merge them.";
    if (loading.release.does("providerAddresses"))
      loading.error("Duplicate required providers configuration", detail, headerRange);
  }
  for (const block of overrides) {
    if (block.body.attributes.some(({ name }) => name === "required_version")) settings.requiredVersions = [];
    addSettings(loading, settings, block);
  }
  return settings;
}

/** Returns the blocks inside. */
function addSettings(loading: Loading, settings: Settings, block: Block): Block[] {
  const content = readBody(loading, block.body, TERRAFORM);
  const written = content.attributes.get("required_version");
  const version = written && versionRequirement(loading, written.value, written.range);
  if (version) settings.requiredVersions.push(version);
  for (const item of staticList(loading, content.value("experiments"))) {
    const name = keywordOf(item) ?? "";
    settings.experiments.add(name);
    if (name !== "module_variable_optional_attrs" || !loading.release.does("optionalAttributes")) continue;
    loading.error(
      "Experiment has concluded",
      "optional() is now part of the language. Remove this experiment.",
      item.range,
    );
  }
  for (const { body } of content.blocksOf("required_providers")) {
    for (const entry of justAttributes(loading, body))
      settings.requiredProviders.set(entry.name, decodeRequirement(loading, entry));
  }
  return content.blocks;
}

export function checkRequiredVersions(loading: Loading, requirements: readonly VersionRequirement[]): void {
  const { product, version } = loading.release;
  for (const { constraint, range } of requirements) {
    if (satisfies(version, parseConstraints(constraint) ?? [])) continue;
    const detail = `This asks for ${constraint}, and the chosen release is ${product} ${version}. Choose another, or change it.`;
    loading.error(`Unsupported ${product} Core version`, detail, range);
  }
}
