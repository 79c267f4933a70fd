import { compareProviderReleases, parseTypeKey, PROVIDER_KEY, typeKey, type SchemaMode } from "../../core/harvest.ts";
import { guess } from "../go/memory.ts";
import { inspect } from "../go/process.ts";
import { Runtime } from "../go/runtime.ts";
import { Symbols } from "../go/symbols.ts";
import { GoValue } from "../go/value.ts";
import type { Harvest, HarvestedType } from "../model.ts";
import { pack } from "../plugin/data.ts";
import { Plugin } from "../plugin/plugin.ts";
import { VALIDATE } from "../plugin/protocol.ts";
import { findDiscarded } from "./discarded.ts";
import { declareFramework } from "./framework.ts";
import { declareLegacy } from "./legacy.ts";
import { addIdentities, fromWire } from "./wire.ts";

/** From this release of the framework, UseStateForUnknown also keeps a null. */
const KEEPS_NULL_FROM = "1.15.1";

const FRAMEWORK_MAPS = { managed: "resourceSchemas", data: "dataSourceSchemas", ephemeral: "ephemeralResourceSchemas" };

/**
 * A provider's schemas, with all that it declares and never tells Terraform: defaults, ForceNew, hash functions.
 * Those are read from the structs in its memory. The collector is off, so that they stay as they are.
 */
export async function readDeclarations(program: string, home: string): Promise<Harvest> {
  const plugin = await Plugin.start(program, { HOME: home, TMPDIR: home, GOGC: "off" });
  try {
    const harvest = fromWire(await plugin.call("Schemas", {}));
    // A release from before identities does not know the call.
    const { identities } = await plugin.call("Identities", {}).catch(() => ({ identities: {} }));
    addIdentities(harvest, { identities });
    const symbols = new Symbols(program);
    inspect(plugin.pid, program, symbols, (memory) => readLegacy(new Runtime(memory), harvest));
    // The framework keeps a type's schema once it was asked about the type, even with a value that it cannot read.
    for (const [key, { coverage }] of harvest) {
      if (coverage !== "bare" || key === PROVIDER_KEY) continue;
      const { mode, type } = parseTypeKey(key);
      await plugin.call(VALIDATE[mode], { type, config: pack("") });
    }
    inspect(plugin.pid, program, symbols, (memory) => readFramework(new Runtime(memory), harvest));
    return harvest;
  } finally {
    await plugin.stop();
  }
}

/** The part of a gRPC server that has maps of this provider's types under `mapNames`. */
function findServer(
  runtime: Runtime,
  harvest: Harvest,
  server: string,
  part: string,
  mapNames: readonly string[],
): GoValue | undefined {
  const names = new Set([...harvest.keys()].map((key) => parseTypeKey(key).type));
  for (const candidate of GoValue.implementing(runtime, `${server}.ApplyResourceChange`)) {
    const types = guess(() =>
      mapNames.flatMap((name) => [...(candidate.get(part)?.get(name)?.entries().keys() ?? [])]),
    );
    if (types?.length && types.every((type) => names.has(type))) return candidate.get(part);
  }
  return undefined;
}

function typesIn(
  harvest: Harvest,
  holder: GoValue,
  maps: Partial<Record<SchemaMode, string>>,
): [HarvestedType, GoValue][] {
  return (Object.keys(maps) as SchemaMode[]).flatMap((mode) =>
    [...(holder.get(maps[mode]!)?.entries() ?? [])].map(([type, value]): [HarvestedType, GoValue] => [
      harvest.get(typeKey(mode, type))!,
      value,
    ]),
  );
}

function readLegacy(runtime: Runtime, harvest: Harvest): void {
  const provider = findServer(runtime, harvest, "(*GRPCProviderServer)", "provider", [
    "ResourcesMap",
    "DataSourcesMap",
  ]);
  if (!provider) return;
  const declare = (type: HarvestedType, schemas: ReadonlyMap<string, GoValue>) => {
    declareLegacy(type.body, schemas);
    type.coverage = undefined;
  };
  const own = harvest.get(PROVIDER_KEY)!;
  declare(own, provider.get("Schema")!.entries());
  // Whether such an argument is required depends on the environment, in which its default is looked up.
  for (const field of own.body.filter(({ required, code }) => required && code?.computesDefault))
    Object.assign(field, { required: false, optional: true });
  const lazy = new Set<HarvestedType>();
  for (const [type, resource] of typesIn(harvest, provider, { managed: "ResourcesMap", data: "DataSourcesMap" })) {
    type.customizesDiff = resource.functionIn("CustomizeDiff") !== undefined;
    if (resource.functionIn("SchemaFunc")) lazy.add(type);
    else declare(type, resource.get("Schema")!.entries());
  }
  for (const [type, schemas] of findDiscarded(provider.get("Schema")!, lazy)) declare(type, schemas);
}

function readFramework(runtime: Runtime, harvest: Harvest): void {
  const server = findServer(runtime, harvest, "server.(*Server)", "FrameworkServer", Object.values(FRAMEWORK_MAPS));
  if (!server) return;
  const release = runtime.moduleVersion("terraform-plugin-framework")!;
  const useState = compareProviderReleases(release, KEEPS_NULL_FROM) < 0 ? "non-null" : "always";
  for (const [type, schema] of typesIn(harvest, server, FRAMEWORK_MAPS)) {
    declareFramework(type.body, schema, { path: [], useState });
    type.framework = true;
    type.coverage = undefined;
  }
}
