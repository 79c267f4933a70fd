import * as v from "valibot";
import {
  checkLimit,
  cleanText,
  error,
  formatPath,
  parsedOnce,
  type Diagnostic,
  type Files,
  type Path,
} from "../base/index.ts";
import { parseTarget } from "../config/index.ts";
import { providerName, releaseId } from "../releases/index.ts";
import type { TypeName } from "../schema/index.ts";
import { parseExpression } from "../syntax/index.ts";
import { DYNAMIC, parseJson, typeFromJson } from "../values/index.ts";
import type { ModuleStep } from "./address.ts";
import { decodeValue } from "./decode.ts";
import { BUILT_IN_PROVIDER } from "./provider-address.ts";
import { entriesOf, OLD_STATE, SHOWN, STATE, type ShownModule } from "./shapes.ts";
import { EMPTY_STATE, type State, type StoredObject, type StoredOutput } from "./state.ts";

export type ParsedState =
  { readonly ok: true; readonly state: State } | { readonly ok: false; readonly problem: Diagnostic };

const STATE_FILE = "terraform.tfstate";

class Unreadable extends Error {
  override readonly name = "Unreadable";
}

/** Reads terraform.tfstate, or what `terraform show -json` prints for a state or a plan. */
export function readState(text: string = "", files?: Files): ParsedState {
  if (text.trim() === "") return { ok: true, state: EMPTY_STATE };
  return files?.get(STATE_FILE) === text ? parsedOnce(files, STATE_FILE, "state", () => read(text)) : read(text);
}

/** The types whose schemas are needed to read the state, some of which the configuration may no longer have. */
export function typesInState(files: Files): TypeName[] {
  const parsed = readState(files.get(STATE_FILE), files);
  const types = new Map<string, TypeName>();
  for (const { provider, instance } of parsed.ok ? parsed.state.objects : []) {
    if (instance.mode === "managed")
      types.set(instance.type, { provider: providerName(provider), mode: "managed", type: instance.type });
  }
  return [...types.values()];
}

function read(text: string): ParsedState {
  try {
    checkLimit("stateSize", partsIn(text));
    const state = stateFromJson(parseJson(cleanText(text)));
    checkLimit("instances", state.objects.length);
    return { ok: true, state };
  } catch (problem) {
    if (!(problem instanceof Unreadable || problem instanceof SyntaxError)) throw problem;
    const detail =
      problem.name === "SyntaxError"
        ? `The state is not valid JSON: ${problem.message}. Give all of terraform.tfstate, or the output of "terraform show -json".`
        : problem.message;
    const offset = Math.min(Number(/position (\d+)/.exec(problem.message)?.[1] ?? 0), text.length - 1);
    return {
      ok: false,
      problem: error("Failed to load state", detail, { file: STATE_FILE, start: offset, end: offset + 1 }),
    };
  }
}

/** Counted before parsing. An object counts for several, since its schema may fill it with many more. */
function partsIn(text: string): number {
  const count = (character: string): number => {
    let found = 0;
    for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) found++;
    return found;
  };
  return count(",") + count("[") + 10 * count("{");
}

export function stateFromJson(json: unknown): State {
  const fields = new Map(entriesOf(json));
  if (fields.has("format_version")) return fromShown(fields.get("prior_state") ?? json);
  const version = fields.get("version");
  if (version === 4) return fromFile(json);
  if (version === 3) return fromOldFile(json);
  throw new Unreadable(
    typeof version === "number"
      ? `This state has format version ${version}; versions 3 and 4 can be read.`
      : 'This JSON is not a state: it has neither the "version" of terraform.tfstate nor the "format_version" of "terraform show -json".',
  );
}

function checked<Shape extends v.GenericSchema>(shape: Shape, json: unknown, at: Path = []): v.InferOutput<Shape> {
  const result = v.safeParse(shape, json, { abortEarly: true });
  if (result.success) return result.output;
  const [{ path = [], expected, input }] = result.issues;
  const place = formatPath([...at, ...path.map(({ key }) => key as string | number)]);
  throw new Unreadable(`In the state, ${place} ${input === undefined ? "is missing" : `must be ${expected}`}.`);
}

function fromFile(json: unknown): State {
  const { serial, lineage, terraform_version: version, resources, outputs } = checked(STATE, json);
  const objects = resources.flatMap(({ module: text, mode, type, name, provider, instances }) => {
    const module = moduleOf(text);
    const managedBy = providerOf(provider, type);
    return instances.map((stored): StoredObject => ({
      instance: { module, mode, type, name, key: stored.index_key ?? undefined },
      ...(stored.provider ? providerInstanceOf(stored.provider, type) : managedBy),
      attributes: stored.attributes ?? stored.attributes_flat ?? {},
      flat: !stored.attributes,
      sensitive: stored.sensitive_attributes.map((path) =>
        path.map(({ value }) => (typeof value === "string" ? value : value.value)),
      ),
      sensitiveSteps: stored.sensitive_attributes,
      schemaVersion: stored.schema_version,
      tainted: stored.status === "tainted",
      deposed: stored.deposed,
      dependencies: stored.dependencies,
      createBeforeDestroy: stored.create_before_destroy,
    }));
  });
  const writtenBy = releaseId(version ?? "");
  return { serial, lineage: lineage ?? EMPTY_STATE.lineage, writtenBy, objects, outputs: outputsOf(outputs) };
}

function fromShown(json: unknown): State {
  const { values } = checked(SHOWN, json);
  const objectsIn = ({ address, resources = [], child_modules = [] }: ShownModule): StoredObject[] => {
    const module = moduleOf(address);
    const own = resources.map((shown): StoredObject => ({
      instance: { module, mode: shown.mode, type: shown.type, name: shown.name, key: shown.index },
      ...providerOf(shown.provider_name, shown.type),
      attributes: shown.values ?? {},
      untyped: true,
      sensitive: truePaths(shown.sensitive_values, []),
      schemaVersion: shown.schema_version ?? 0,
      tainted: shown.tainted,
      deposed: shown.deposed_key,
      dependencies: shown.depends_on ?? [],
    }));
    return [...own, ...child_modules.flatMap(objectsIn)];
  };
  return { ...EMPTY_STATE, serial: 1, objects: objectsIn(values.root_module), outputs: outputsOf(values.outputs) };
}

/** The format of 0.11, which later releases upgrade as they read it. */
function fromOldFile(json: unknown): State {
  const { serial, lineage, modules } = checked(OLD_STATE, json);
  const objects = modules.flatMap(({ path, resources }) =>
    Object.entries(resources).flatMap(([address, { primary, deposed, provider, depends_on: needed }]) => {
      const [, data, type = "", name = "", index] = /^(data\.)?([^.]+)\.([^.]+)(?:\.(\d+))?$/.exec(address) ?? [];
      const module = path.slice(1).map((name) => ({ name }));
      const prefix = module.map((step) => `module.${step.name}.`).join("");
      return [primary, ...deposed].flatMap((object, position): StoredObject | [] =>
        object
          ? {
              instance: { module, mode: data ? "data" : "managed", type, name, key: index ? Number(index) : undefined },
              ...providerOf(provider, type),
              attributes: { id: object.id, ...object.attributes },
              flat: true,
              sensitive: [],
              schemaVersion: Number(object.meta?.schema_version ?? 0),
              tainted: object.tainted,
              // This format has no keys for deposed objects, so the upgrade numbers them.
              deposed: position > 0 ? position.toString(16).padStart(8, "0") : undefined,
              dependencies: needed.map((other) => prefix + other.replace(/\.(?:\*|\d+)$/, "")),
            }
          : [],
      );
    }),
  );
  const outputs = outputsOf(modules.find(({ path }) => path.length === 1)?.outputs);
  return { serial, lineage: lineage ?? EMPTY_STATE.lineage, objects, outputs };
}

function outputsOf(json: unknown): Map<string, StoredOutput> {
  const outputs = new Map<string, StoredOutput>();
  for (const [name, output] of entriesOf(json)) {
    const fields = new Map(entriesOf(output));
    const value = decodeValue(fields.get("value"), typeFromJson(fields.get("type")) ?? DYNAMIC, `output.${name}`);
    outputs.set(name, { value, sensitive: fields.get("sensitive") === true });
  }
  return outputs;
}

function moduleOf(address: string | undefined): ModuleStep[] {
  if (!address) return [];
  const { tree, diagnostics } = parseExpression("", address);
  const target = diagnostics.length === 0 ? parseTarget(tree) : undefined;
  if (!target || target.resource) throw new Unreadable(`In the state, ${address} is not the address of a module.`);
  return [...target.modules];
}

/** Takes `provider["registry.terraform.io/hashicorp/aws"].west`, the older `provider.aws.west`, or a bare source. */
function providerOf(text: string | undefined, type: string): Pick<StoredObject, "provider" | "alias" | "configuredIn"> {
  const match =
    /provider\["(.+)"\](?:\.(.+))?$/.exec(text ?? "") ?? /(?:^|\.)provider\.([^.]+)(?:\.(.+))?$/.exec(text ?? "");
  const source = (match?.[1] ?? (text || type.split("_")[0]!)).replace(
    /^registry\.(?:terraform\.io|opentofu\.org)\/(?:-\/)?/,
    "",
  );
  const provider = source.includes("/") ? source : source === "terraform" ? BUILT_IN_PROVIDER : `hashicorp/${source}`;
  return { provider, alias: match?.[2], configuredIn: /^(?:module\.[^.]+\.)+/.exec(text ?? "")?.[0] };
}

/** OpenTofu names a repeated provider at each instance, with its key. */
function providerInstanceOf(text: string, type: string): ReturnType<typeof providerOf> & { providerKey?: string } {
  const [, configuration = text, providerKey] = /^(.*\]\.[^[]+)\["(.*)"\]$/s.exec(text) ?? [];
  return { ...providerOf(configuration, type), providerKey };
}

function truePaths(json: unknown, path: Path): Path[] {
  if (json === true) return [path];
  const parts: [string | number, unknown][] = Array.isArray(json) ? [...json.entries()] : entriesOf(json);
  return parts.flatMap(([step, part]) => truePaths(part, [...path, step]));
}
