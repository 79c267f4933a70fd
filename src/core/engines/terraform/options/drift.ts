import { untraced, warning, type Diagnostic, type Work } from "../../../base/index.ts";
import { suggestion } from "../../../config/index.ts";
import { evaluateExpression, objectOf, type Scope } from "../../../evaluate/index.ts";
import type { Host } from "../../../functions/index.ts";
import type { Drift, ResourceChange } from "../../../plans/index.ts";
import { impliedType, isNestedBlock, memberOf, type Block } from "../../../schema/index.ts";
import { decodeMember, decodeObject, encodeValue, formatAddress, type StoredObject } from "../../../state/index.ts";
import { parseExpression, traversalsIn } from "../../../syntax/index.ts";
import {
  convert,
  entriesIn,
  isWhollyKnown,
  mapValue,
  nullValue,
  partsOf,
  sameValue,
  STRING,
  unmarkedDeep,
  type Value,
} from "../../../values/index.ts";
import { resourceOf } from "../graph/graph.ts";
import { withProviderSensitivity } from "../resource/sensitive.ts";
import type { Project } from "../walk/project.ts";

/** The state as a refresh leaves it, and what it found. */
export interface Refreshed {
  readonly objects: readonly StoredObject[];
  readonly drift: readonly ResourceChange[];
  readonly diagnostics: readonly Diagnostic[];
}

/** Reads each object back from the simulated cloud, which holds what the state says but for `options.drift`. */
export function refreshState(project: Project, work: Work): Refreshed {
  const { input, graph, models, priorState, targeting, release } = project;
  const diagnostics: Diagnostic[] = [];
  const real = new Map<StoredObject, StoredObject | undefined>();
  const drift = new Map<StoredObject, ResourceChange>();
  for (const { address: given, attributes } of input.options.drift ?? []) {
    const stored = priorState.at(given) ?? priorState.state.objects.find(({ movedFrom }) => movedFrom === given);
    if (stored?.instance.mode !== "managed") {
      diagnostics.push(invalidDrift(given, "The state has no such object."));
      continue;
    }
    const { instance, provider, movedFrom } = stored;
    const current = real.has(stored) ? real.get(stored) : stored;
    if (!current || (targeting && !input.options.destroy && !targeting.plans(instance))) continue;
    const node = resourceOf(graph.root, instance);
    const { block: schema } = node ? models.of(node) : models.ofStored(stored);
    const address = formatAddress(instance);
    const read = (object: StoredObject): Value =>
      withProviderSensitivity(
        decodeObject(object, schema, movedFrom ?? address),
        schema,
        release.does("sensitiveBlocksHideTheirSet"),
      );
    const value = attributes && driftedValue(read(current), schema, { address, attributes }, input, work, diagnostics);
    const found = value && { ...stored, flat: false, attributes: encodeValue(value, impliedType(schema)) };
    const before = read(stored);
    const after = found ? read(found) : nullValue(before.type);
    real.set(stored, found);
    const action = found ? "update" : "delete";
    const range = node?.resource.range;
    if (sameValue(before, after)) drift.delete(stored);
    else
      drift.set(stored, {
        address,
        instance,
        provider,
        schema,
        action,
        before,
        after,
        replacePaths: [],
        movedFrom,
        range,
      });
  }
  const objects = priorState.state.objects.flatMap((stored) => (real.has(stored) ? (real.get(stored) ?? []) : stored));
  return { objects, drift: [...drift.values()], diagnostics };
}

export function invalidDrift(address: string, problem: string): Diagnostic {
  return warning("Invalid drift", `The change to ${address} in the simulated cloud is not made. ${problem}`);
}

/** An object with the attributes that the drift gives it. Their expressions may read the object as `self`. */
export function driftedValue(
  stored: Value,
  schema: Block,
  { address, attributes = {} }: Drift,
  host: Host,
  work: Work,
  diagnostics: Diagnostic[],
): Value {
  const self = unmarkedDeep(stored);
  const entries = new Map(entriesIn(self));
  const scope: Scope = {
    host,
    instance: address,
    resolve: ({ steps }) => ({ value: self, rest: steps }),
  };
  for (const [name, source] of Object.entries(attributes)) {
    const result = driftedMember(name, source, schema, scope, untraced(work));
    if (typeof result === "string") diagnostics.push(invalidDrift(`${address}.${name}`, result));
    else entries.set(name, result);
  }
  for (const [own, all] of TAG_COPIES) {
    const [before, after, copy] = [entriesIn(self)?.get(own), entries.get(own), entries.get(all)];
    if (after === before || copy?.type.kind !== "map" || Object.hasOwn(attributes, all)) continue;
    const inherited = [...(entriesIn(copy) ?? [])].filter(([key]) => !entriesIn(before)?.has(key));
    entries.set(all, mapValue([...inherited, ...(entriesIn(after) ?? [])], STRING));
  }
  return objectOf(schema, entries);
}

/** The cloud has one set of tags, which a provider reads into both of these attributes. */
const TAG_COPIES = [
  ["tags", "tags_all"],
  ["labels", "terraform_labels"],
  ["labels", "effective_labels"],
] as const;

/** The value, or what is wrong with it. */
function driftedMember(name: string, source: string, schema: Block, scope: Scope, work: Work<unknown>): Value | string {
  const member = memberOf(schema, name);
  if (!member)
    return `It has no such attribute.${suggestion(name, [...schema.attributes.keys(), ...schema.blocks.keys()])}`;
  const parsed = parseExpression(`<${scope.instance}.${name}>`, source);
  const { value, diagnostics } = evaluateExpression(parsed.tree, scope, work);
  const [mistake] = [...parsed.diagnostics, ...diagnostics];
  if (traversalsIn(parsed.tree).some(({ root }) => root !== "self"))
    return "Only self can be referred to. For text, use quotes.";
  if (mistake) return mistake.detail;
  if (!isWhollyKnown(value)) return "Its value must be known.";
  const converted = isNestedBlock(member) ? undefined : convert(value, member.type, work);
  if (converted?.ok) return converted.value;
  // Nested blocks, and lists of objects that are written like them, may leave attributes out.
  const holdsObjects =
    value.kind === "object" || (value.kind === "tuple" && value.items.every(({ kind }) => kind === "object"));
  const fitted = holdsObjects ? decodeMember(value, schema, name) : undefined;
  const isWhole = fitted && [...partsOf(fitted)].every(({ kind }) => kind === "object") && fitted.kind !== "null";
  return isWhole ? fitted : `It has the wrong type: ${converted?.message ?? "a list of objects is required"}.`;
}
