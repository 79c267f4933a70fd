import { compareText, groupBy, type Path } from "../base/index.ts";
import type { Release } from "../releases/index.ts";
import {
  holdsMark,
  isCollectionType,
  isRecord,
  isSensitive,
  isSequence,
  parseJson,
  typeToJson,
  valueAt,
  valueToJson,
  visitDeep,
  type Type,
  type Value,
} from "../values/index.ts";
import { compareAddresses, formatAddress, formatKey, formatModule } from "./address.ts";
import { providerAddress } from "./provider-address.ts";
import type { State, StoredObject } from "./state.ts";

/** What terraform.tfstate holds, in format 4. */
export function stateToJson({ serial, lineage, objects, outputs }: State, release: Release): unknown {
  const inOrder = objects.toSorted(
    (a, b) => compareAddresses(a.instance, b.instance) || compareText(a.deposed ?? "", b.deposed ?? ""),
  );
  const resources = groupBy(inOrder, ({ instance }) => formatAddress({ ...instance, key: undefined }));
  const outputJson = Array.from(outputs, ([name, { value, sensitive }]) => [
    name,
    { value: encodeValue(value, value.type), type: typeToJson(value.type), sensitive: sensitive || undefined },
  ]);
  return {
    version: 4,
    terraform_version: release.version,
    serial,
    lineage,
    outputs: Object.fromEntries(outputJson) as unknown,
    resources: Array.from(resources.values(), (instances) => resourceJson(instances, release)),
  };
}

function resourceJson(instances: readonly StoredObject[], release: Release): unknown {
  const { instance, configuredIn = "", provider, alias, providerKey } = instances[0]!;
  const configuration = configuredIn + providerAddress(provider, alias, release);
  return {
    module: formatModule(instance.module) || undefined,
    mode: instance.mode,
    type: instance.type,
    name: instance.name,
    provider: providerKey === undefined ? configuration : undefined,
    instances: instances.map((stored) => instanceJson(stored, configuration)),
  };
}

function instanceJson(stored: StoredObject, configuration: string): unknown {
  return {
    index_key: stored.instance.key,
    status: stored.tainted ? "tainted" : undefined,
    deposed: stored.deposed,
    provider: stored.providerKey === undefined ? undefined : configuration + formatKey(stored.providerKey),
    schema_version: stored.schemaVersion,
    [stored.flat ? "attributes_flat" : "attributes"]: stored.attributes,
    sensitive_attributes: stored.sensitiveSteps ?? stored.sensitive.map((path) => stepsTo(path)),
    dependencies: stored.dependencies.length > 0 ? stored.dependencies : undefined,
    create_before_destroy: stored.createBeforeDestroy || undefined,
  };
}

/** Where `declared` takes any type, the value's own is stored beside it. */
export function encodeValue(value: Value, declared: Type): unknown {
  if (declared.kind === "dynamic" && value.type.kind !== "dynamic") {
    return { value: encodeValue(value, value.type), type: typeToJson(value.type) };
  }
  if (isSequence(value))
    return value.items.map((item, index) => encodeValue(item, partType(declared, index) ?? item.type));
  if (isRecord(value)) {
    const json = Object.create(null) as Record<string, unknown>;
    value.entries.forEach((part, key) => (json[key] = encodeValue(part, partType(declared, key) ?? part.type)));
    return json;
  }
  if (value.kind === "number" && !Number.isSafeInteger(value.value)) return parseJson(valueToJson(value));
  return "value" in value ? value.value : null;
}

function partType(type: Type, step: string | number): Type | undefined {
  if (isCollectionType(type)) return type.element;
  if (type.kind === "object") return type.attributes.get(String(step));
  return type.kind === "tuple" ? type.elements[Number(step)] : undefined;
}

export function sensitivePaths(value: Value): Path[] {
  const paths: Path[] = [];
  if (!holdsMark(value, "sensitive")) return paths;
  visitDeep(value, (part, path) => {
    if (isSensitive(part)) paths.push(path);
  });
  return paths;
}

/** A path as a state has it. Without the value, every step after the first is taken to be a key or an index. */
export function stepsTo(path: Path, whole?: Value): unknown[] {
  return path.map((value, depth) => {
    const isAttribute = depth === 0 || (whole && valueAt(whole, path.slice(0, depth))?.kind === "object");
    return isAttribute ? { type: "get_attr", value } : { type: "index", value: { value, type: typeof value } };
  });
}
