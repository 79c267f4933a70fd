import { PROVIDER_KEY, typeKey, type Json } from "../../core/harvest.ts";
import { byKey, byName, type Field, type Harvest, type HarvestedType } from "../model.ts";
import type { Calls, WireAttribute, WireBlock, WireSchema } from "../plugin/protocol.ts";

const NESTINGS = ["", "single", "list", "set", "map", "group"];

/** The schemas as Terraform is told them. */
export function fromWire({ provider, resources, dataSources, ephemerals }: Calls["Schemas"][1]): Harvest {
  const entries: [string, WireSchema][] = [
    [PROVIDER_KEY, provider],
    ...Object.entries(resources),
    ...Object.entries(dataSources).map(([type, schema]): [string, WireSchema] => [typeKey("data", type), schema]),
    ...Object.entries(ephemerals).map(([type, schema]): [string, WireSchema] => [typeKey("ephemeral", type), schema]),
  ];
  return new Map(byKey(entries).map(([key, schema]) => [key, typeOf(schema)]));
}

export function addIdentities(harvest: Harvest, { identities }: Calls["Identities"][1]): void {
  for (const [key, { attributes }] of Object.entries(identities)) {
    const type = harvest.get(key);
    if (type)
      type.identity = byName(attributes).map((one) => [
        one.name,
        JSON.parse(one.type!) as Json,
        one.required ? "r" : "o",
      ]);
  }
}

function typeOf({ version, block }: WireSchema): HarvestedType {
  return { version: version || undefined, deprecated: block.deprecated, body: bodyOf(block), coverage: "bare" };
}

function bodyOf({ attributes, blocks = [] }: WireBlock): Field[] {
  const nested = blocks.map(({ name, block, nesting, minItems, maxItems }): Field => ({
    name,
    form: "block",
    shape: NESTINGS[nesting]!,
    body: bodyOf(block),
    minItems,
    maxItems,
    deprecated: block.deprecated,
  }));
  return byName([...attributes.map(attributeOf), ...nested]);
}

function attributeOf({ type, nested, ...flags }: WireAttribute): Field {
  if (nested) return { ...flags, form: "nested", shape: NESTINGS[nested.nesting]!, body: bodyOf(nested) };
  return { ...flags, form: "attribute", shape: JSON.parse(type!) as Json };
}
