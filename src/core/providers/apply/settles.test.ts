import { expect, test } from "vitest";
import { startWork } from "../../base/index.ts";
import { proposedNew } from "../../engines/terraform/resource/proposed.ts";
import { Release } from "../../releases/index.ts";
import { bodyOf, impliedType, isNestedBlock, membersOf, nestedBlockType } from "../../schema/index.ts";
import { readSchemaFile, schemasFor } from "../../schema/schemas.testing.ts";
import * as values from "../../values/index.ts";
import { createProvider } from "../index.ts";
import { providerParts } from "../providers.testing.ts";

const { boolValue, listValue, mapValue, nullValue, numberValue, objectValue, setValue, stringValue } = values;

function sample(type, member, depth, pick) {
  const body = bodyOf(member);
  if (type.kind === "object" && body) return configuration(body, depth + 1, pick);
  if (type.kind === "string") return stringValue(member.allowed?.findLast(Boolean) ?? "sample");
  if (type.kind === "number") return numberValue(2);
  if (type.kind === "bool") return boolValue(true);
  if (!type.element) return nullValue(type);
  const element = sample(type.element, member, depth, pick);
  if (element.kind === "null") return nullValue(type);
  return type.kind === "map" ? mapValue([["key", element]]) : (type.kind === "set" ? setValue : listValue)([element]);
}

/** What is required, and about a third of the rest. No block is empty: in a set, the SDK itself never settles on one. */
function configuration(block, depth, pick) {
  const first = depth > 0 && [...block.attributes].find(([, { optional }]) => optional)?.[0];
  const entries = membersOf(block).map(([name, member]) => {
    const isBlock = isNestedBlock(member);
    const type = isBlock ? nestedBlockType(member) : member.type;
    const optional = (isBlock || member.optional) && !["id", "tags_all"].includes(name) && !member.writeOnly;
    if (member.required || name === first || (optional && depth < 3 && pick()))
      return [name, sample(type, member, depth, pick)];
    return [
      name,
      isBlock && type.element ? (type.kind === "set" ? setValue : listValue)([], type.element) : nullValue(type),
    ];
  });
  return objectValue(entries, impliedType(block));
}

/** The faults of certificates have their own tests. A listener ignores its HTTP settings until the API has chosen a protocol. */
const FAULTY = new Set(["aws_acm_certificate", "aws_lb_listener", "aws_alb_listener"]);

test.each([
  ["aws", "2.70.0"],
  ["aws", "3.55.0"],
  ["aws", "6.46.0"],
  ["google", "7.33.0"],
  ["azurerm", "4.74.0"],
  ["kubernetes", "3.1.0"],
  ["random", "3.9.0"],
  ["tls", "4.3.0"],
  ["time", "0.14.0"],
  ["local", "2.9.0"],
  ["azuread", "3.8.0"],
  ["github", "5.45.0"],
  ["helm", "3.1.2"],
  ["vault", "5.9.0"],
])(
  "every type of %s %s plans no change after it is applied",
  (name, release) => {
    const types = Object.keys(readSchemaFile(`${name}/names.json`)).filter(
      (type) => type.startsWith(name) && !FAULTY.has(type),
    );
    const schemas = schemasFor(types);
    const provider = createProvider({ name, release, schemas, providerParts, cloud: {}, terraform: new Release() });
    let turn = 0;
    const unsettled = types.flatMap((type) => {
      const { schema } = schemas.lookup(name, release, "managed", type);
      if (!schema) return [];
      const config = configuration(schema.block, 0, () => turn++ % 3 === 0);
      const call = { type, address: `${type}.a`, config, work: startWork(), serial: 1 };
      const plan = (prior) =>
        provider.plan({ ...call, prior, proposed: proposedNew(schema.block, prior, config) }).planned;
      const absent = nullValue(config.type);
      const { state, refreshed = state } = provider.apply({ ...call, prior: absent, planned: plan(absent) });
      const next = plan(refreshed);
      const changed = [...next.entries].filter(
        ([key, value]) => !values.isWhollyKnown(value) || !values.sameValue(value, refreshed.entries.get(key)),
      );
      return changed.map(([key, value]) => `${type}.${key} becomes ${values.valueToJson(value)}`);
    });
    expect(turn).toBeGreaterThan(0);
    expect(unsettled).toEqual([]);
  },
  60_000,
);
