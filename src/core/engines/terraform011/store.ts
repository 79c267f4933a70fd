import { compareText, error, groupBy, type Diagnostic } from "../../base/index.ts";
import { providerName, type Release } from "../../releases/index.ts";
import {
  compareAddresses,
  declaredAddress,
  formatAddress,
  readState,
  type InstanceAddress,
} from "../../state/index.ts";
import { entriesOf } from "../../state/shapes.ts";
import { parseJson, printJson, valueToJson, type Value } from "../../values/index.ts";
import { attributesOf, plainAttributes, type Attributes } from "./attributes.ts";

export interface Stored {
  readonly instance: InstanceAddress;
  readonly provider: string;
  readonly attributes: Attributes;
  readonly schemaVersion: number;
  readonly tainted?: boolean;
  readonly deposed?: string;
  readonly dependsOn?: readonly string[];
}

/** A state in format 3. */
export interface Store {
  readonly serial: number;
  readonly lineage: string;
  /** By the resource's full address, without an index. */
  readonly resources: ReadonlyMap<string, readonly Stored[]>;
  /** Left over from replacements that failed halfway. The next apply destroys them. */
  readonly deposed?: readonly Stored[];
}

export function readStore(text: string | undefined, release: Release): Store | Diagnostic {
  const reading = readState(text);
  if (!reading.ok) return reading.problem;
  const { serial, lineage, objects } = reading.state;
  if (objects.some(({ flat }) => !flat)) {
    const title = `Error loading state: Terraform ${release.version} does not support state version 4, please update.`;
    return error(
      title,
      "This state was written by Terraform 0.12 or later. Choose such a release, or remove the state.",
    );
  }
  const stored = objects.map(({ instance, provider, attributes, schemaVersion, tainted, deposed }): Stored => {
    const origin = { source: "state", instance: formatAddress(instance) } as const;
    return {
      instance,
      provider: providerName(provider),
      attributes: attributesOf(entriesOf(attributes), origin),
      schemaVersion,
      tainted,
      deposed,
    };
  });
  const current = stored.filter(({ deposed }) => !deposed);
  const resources = groupBy(current, ({ instance }) => declaredAddress(instance));
  return { serial, lineage, resources, deposed: stored.filter(({ deposed }) => deposed) };
}

/** The objects that a count keeps, by index, and those beyond it. An object without an index counts as the first. */
export function withinCount(
  stored: readonly Stored[] = [],
  count: number,
): { kept: Map<number, Stored>; orphans: Stored[] } {
  const kept = new Map<number, Stored>();
  const orphans: Stored[] = [];
  for (const object of stored) {
    const index = Number(object.instance.key ?? 0);
    if (index < count && !kept.has(index)) kept.set(index, object);
    else orphans.push(object);
  }
  return { kept, orphans };
}

export interface SavedOutput {
  readonly module: string;
  readonly name: string;
  readonly value: Value;
  readonly sensitive: boolean;
}

/** The text of terraform.tfstate. A module goes by its call names, joined with dots. */
export function writeStore(store: Store, outputs: readonly SavedOutput[], release: Release): string {
  const objects = [...store.resources.values()].flat().sort((a, b) => compareAddresses(a.instance, b.instance));
  const objectsBy = groupBy(objects, ({ instance }) => instance.module.map(({ name }) => name).join("."));
  const outputsBy = groupBy(outputs, ({ module }) => module);
  const modules = [...new Set(["", ...objectsBy.keys(), ...outputsBy.keys()])].map((module) => ({
    path: ["root", ...(module ? module.split(".") : [])],
    outputs: Object.fromEntries((outputsBy.get(module) ?? []).map((output) => [output.name, outputJson(output)])),
    resources: Object.fromEntries(
      (objectsBy.get(module) ?? []).map((object) => [stateKey(object.instance), objectJson(object)]),
    ),
    depends_on: [],
  }));
  return `${printJson({ version: 3, terraform_version: release.version, serial: store.serial, lineage: store.lineage, modules }, 4)}\n`;
}

/** `data.aws_x.y.0` */
export function stateKey({ mode, type, name, key }: InstanceAddress): string {
  return [...(mode === "data" ? [mode] : []), type, name, ...(key === undefined ? [] : [key])].join(".");
}

function outputJson({ value, sensitive }: SavedOutput): unknown {
  const type = value.kind === "tuple" ? "list" : value.kind === "object" ? "map" : "string";
  return { sensitive, type, value: parseJson(valueToJson(value)) };
}

function objectJson({
  instance,
  provider,
  attributes,
  schemaVersion,
  tainted = false,
  dependsOn = [],
}: Stored): unknown {
  const flat = plainAttributes(attributes);
  const primary = {
    id: flat.get("id") ?? "",
    attributes: Object.fromEntries([...flat].sort(([a], [b]) => compareText(a, b))),
    meta: schemaVersion > 0 ? { schema_version: String(schemaVersion) } : {},
    tainted,
  };
  return { type: instance.type, depends_on: dependsOn, primary, deposed: [], provider: `provider.${provider}` };
}
