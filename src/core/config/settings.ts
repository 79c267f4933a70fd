import { parseConstraints, satisfies } from "../releases/index.ts";
import { asLiteral, keywordOf, type Attribute, type Block, type Expression } from "../syntax/index.ts";
import { decodeBackend } from "./backend.ts";
import { checkConstant, staticList, versionRequirement } from "./constants.ts";
import { justAttributes, layout, readBody, type Feature } from "./content.ts";
import type { Loading } from "./loading.ts";
import type { Backend, RequiredProvider, VersionRequirement } from "./module.ts";
import { checkLocalName } from "./provider.ts";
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

/** Each experiment, and what a release does once it has ended. */
const EXPERIMENTS = new Map<string, Feature>([
  ["variable_validation", "variableValidation"],
  ["module_variable_optional_attrs", "optionalAttributes"],
  ["provider_sensitive_attrs", "providerSensitivitySpreads"],
  ["config_driven_move", "movedBlocks"],
  ["preconditions_postconditions", "customConditions"],
]);

/** What a module's `terraform` blocks say. */
export interface Settings {
  requiredVersions: VersionRequirement[];
  readonly requiredProviders: Map<string, RequiredProvider>;
  readonly experiments: Set<string>;
  readonly backend?: Backend;
}

export function decodeSettings(loading: Loading, blocks: readonly Block[], overrides: readonly Block[]): Settings {
  const settings: Settings = { requiredVersions: [], requiredProviders: new Map(), experiments: new Set() };
  const inner = blocks.flatMap((block) => addSettings(loading, settings, block));
  const repeats = (type: string): Block[] => inner.filter((block) => block.type === type).slice(1);
  for (const { headerRange } of repeats("required_providers")) {
    const detail = "A module can have only one required_providers block. Merge them.";
    if (loading.release.does("providerAddresses"))
      loading.error("Duplicate required providers configuration", detail, headerRange);
  }
  const metas = inner.filter(({ type }) => type === "provider_meta");
  for (const [index, { labels, headerRange, body }] of metas.entries()) {
    for (const { value } of justAttributes(loading, body)) checkConstant(loading, asLiteral(value));
    checkLocalName(loading, labels[0]!, headerRange);
    if (metas.findIndex((other) => other.labels[0] === labels[0]) === index) continue;
    loading.error("Duplicate provider_meta block", "A provider can have only one in a module.", headerRange);
  }
  const overriding = overrides.flatMap((block) => {
    if (block.body.attributes.some(({ name }) => name === "required_version")) settings.requiredVersions = [];
    return addSettings(loading, settings, block);
  });
  return { ...settings, backend: decodeBackend(loading, inner, overriding) };
}

/** Returns the blocks inside. */
function addSettings(loading: Loading, settings: Settings, block: Block): Block[] {
  const content = readBody(loading, block.body, TERRAFORM);
  const written = content.attributes.get("required_version");
  const version = written && versionRequirement(loading, written.value, written.range);
  if (version) settings.requiredVersions.push(version);
  checkEdition(loading, content.value("language"));
  for (const name of decodeExperiments(loading, content.attributes.get("experiments"))) settings.experiments.add(name);
  for (const { body } of content.blocksOf("required_providers")) {
    for (const entry of justAttributes(loading, body))
      settings.requiredProviders.set(entry.name, decodeRequirement(loading, entry));
  }
  return content.blocks;
}

function checkEdition(loading: Loading, written: Expression | undefined): void {
  const edition = written && keywordOf(written);
  if (!written || edition === "TF2021") return;
  const title = `${edition ? "Unsupported" : "Invalid"} language edition`;
  loading.error(title, "The only edition is TF2021, written without quotes.", written.range);
}

function decodeExperiments(loading: Loading, written: Attribute | undefined): string[] {
  if (!written) return [];
  if (loading.release.does("refusesExperiments")) {
    const detail = "Experiments are only for alpha releases. optional() needs none any more. Remove this argument.";
    loading.error("Module uses experimental features", detail, written.nameRange);
    return [];
  }
  return staticList(loading, written.value).flatMap((item) => {
    const name = keywordOf(item);
    const refuse = (title: string, detail: string): [] => loading.error(title, detail, item.range) ?? [];
    if (name === undefined) return refuse("Invalid experiment keyword", "Name an experiment, without quotes.");
    const concluded = EXPERIMENTS.get(name);
    if (!concluded) return refuse("Unknown experiment keyword", `There is no experiment "${name}".`);
    if (loading.release.does(concluded))
      return refuse("Experiment has concluded", "This is now part of the language. Remove the experiment.");
    loading.warn(`Experimental feature "${name}" is active`, "A later release may change or remove it.", item.range);
    return [name];
  });
}

export function checkRequiredVersions(loading: Loading, requirements: readonly VersionRequirement[]): void {
  const { product, version } = loading.release;
  for (const { constraint, range } of requirements) {
    if (/\d-\w/.test(constraint) && loading.release.does("refusesPrereleaseConstraints")) {
      const detail = `A pre-release counts as its release, so ${constraint} cannot name one. Keep only the numbers.`;
      loading.error("Invalid required_version constraint", detail, range);
      continue;
    }
    if (satisfies(version, parseConstraints(constraint) ?? [])) continue;
    const detail = `This asks for ${constraint}, and the chosen release is ${product} ${version}. Choose another, or change it.`;
    loading.error(`Unsupported ${product} Core version`, detail, range);
  }
}
