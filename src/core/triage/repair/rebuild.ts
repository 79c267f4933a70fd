import type { Finding } from "../../explain/index.ts";
import { isReplacement, type ResourceChange } from "../../plans/index.ts";
import type { Block, UserSchemas } from "../../schema/index.ts";
import { STATE_FILE, type Loader, type Scenario } from "../../session/index.ts";
import { formatAddress } from "../../state/index.ts";
import { isRecord, isSequence, isWhollyKnown, parseJson, partAt, printJson, type Value } from "../../values/index.ts";
import { changedAttributes } from "../fixes/harm.ts";
import { localAddress, opened, topAttribute } from "../simulation.ts";
import { addressOf, type Assembly } from "./assembly.ts";
import { literal } from "./made-up.ts";
import { areBlocks, jsonOf, schemaOfValues } from "./schema-of-values.ts";

// A plan's lines show both sides of a change. The new side is enough for a configuration, and the old side for a state.

export const FROM_PLAN = "from-plan.tf";
const LINEAGE = "rebuilt-from-a-reported-plan";

/** Whether the state was made from a report's plan lines, so that the simulation repeats them and proves nothing. */
export function isRebuilt({ files }: Scenario): boolean {
  return files[STATE_FILE]?.slice(0, 400).includes(LINEAGE) ?? false;
}

/** Writes a block for a change whose resource the report does not declare. */
export function declareFromPlan(assembly: Assembly, change: ResourceChange): void {
  const { type, name } = change.instance;
  const isDeclared = assembly
    .folders()
    .some((folder) => assembly.blocksIn(folder).some((block) => addressOf(block) === `${type}.${name}`));
  if (!isDeclared)
    assembly.append(FROM_PLAN, [`resource "${type}" "${name}" {`, ...bodyOf(change.after, true), "}"].join("\n"));
}

function bodyOf(object: Value, isResource = false): string[] {
  const members = isRecord(object) ? [...object.entries] : [];
  const lines = members.flatMap(([name, value]) => {
    if (!/^[a-z_]\w*$/.test(name) || (isResource && (name === "id" || name.endsWith("_all")))) return [];
    if (isSequence(value) && areBlocks(value))
      return value.items.flatMap((item) => [`${name} {`, ...bodyOf(item), "}"]);
    const isLeftOut =
      value.kind === "null" || value.marks || !isWhollyKnown(value) || (isSequence(value) && value.items.length === 0);
    return isLeftOut ? [] : `${name} = ${literal(value)}`;
  });
  return lines.map((line) => `  ${line}`);
}

interface State {
  readonly resources: readonly {
    readonly type: string;
    readonly name: string;
    readonly instances: { attributes: Record<string, unknown> }[];
  }[];
}

/**
 * The scenario with a state in which the resource has the old values of a reported change, and with a schema if its
 * provider has none here. Undefined unless planning that changes the finding's attribute, as the report's plan does.
 */
export async function withStateFromPlan(
  scenario: Scenario,
  reported: ResourceChange,
  finding: Finding,
  loader: Loader,
): Promise<Scenario | undefined> {
  const isSubject = ({ address }: { readonly address: string }): boolean =>
    localAddress(address) === localAddress(reported.address);
  const first = await opened(scenario, loader);
  const applied = first.history()?.applied?.changes.filter(({ change }) => isSubject(change)) ?? [];
  if (applied.length === 0) return undefined;
  const { change, saved } = applied[0]!;
  const { type, name } = change.instance;
  const provider = change.provider.split("/").at(-1)!;
  const hasSchema =
    first.schemas.lookup(provider, first.releases().providers[provider], "managed", type).kind === "found";
  const schemas = hasSchema ? scenario.schemas : userSchemas(change, saved, reported);
  const typed = hasSchema ? first : await opened({ ...scenario, schemas }, loader);
  const schema = typed.history()?.plan.resources.find(isSubject)?.schema;
  const text = typed.history()?.applied?.state;
  if (!schema || !text) return undefined;

  const state = parseJson(text) as State;
  const instances = state.resources.find((each) => each.type === type && each.name === name)?.instances ?? [];
  const position = applied.findIndex(
    (each) =>
      formatAddress({ ...each.change.instance, module: [] }) === formatAddress({ ...reported.instance, module: [] }),
  );
  const instance = instances[Math.max(0, position)];
  if (!instance) return undefined;
  Object.assign(instance.attributes, oldValues(reported, finding, schema));
  const files = { ...scenario.files, [STATE_FILE]: `${printJson({ ...state, lineage: LINEAGE }, 2)}\n` };
  const rebuilt = { ...scenario, files, schemas };

  const planned = (await opened(rebuilt, loader)).history()?.plan;
  const repeats = (each: ResourceChange): boolean =>
    isSubject(each) && each.action !== "no-op" && changedAttributes(each).includes(topAttribute(finding.attribute));
  return !planned?.failedIn && planned?.resources.some(repeats) ? rebuilt : undefined;
}

/** Of the attributes that the plan changes, those that it gives a known value: the unknown ones only follow. */
function oldValues(reported: ResourceChange, finding: Finding, { attributes, blocks }: Block): Record<string, unknown> {
  const names = changedAttributes(reported).filter(
    (name) =>
      (attributes.has(name) || blocks.has(name)) &&
      (name === topAttribute(finding.attribute) || isWhollyKnown(partAt(reported.after, name)!)),
  );
  return Object.fromEntries(names.map((name) => [name, jsonOf(partAt(reported.before, name))]));
}

function userSchemas(simulated: ResourceChange, saved: Value, reported: ResourceChange): UserSchemas {
  const forcing = new Set(isReplacement(reported.action) ? reported.replacePaths.map(([name]) => String(name)) : []);
  const block = schemaOfValues([reported.after, reported.before, simulated.after, saved], simulated.schema, forcing);
  const resource_schemas = { [simulated.instance.type]: { block } };
  return { provider_schemas: { [`registry.terraform.io/${simulated.provider}`]: { resource_schemas } } };
}
