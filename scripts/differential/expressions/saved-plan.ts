import { decode, decodeMulti, ExtData } from "@msgpack/msgpack";
import { unzipSync } from "fflate";
import protobuf from "protobufjs";
import { compareText, utf8Text } from "../../../src/core/base/index.ts";
import {
  boolValue,
  nullValue,
  numberValue,
  numFromDouble,
  parseNumber,
  partTypes,
  stringValue,
  typeFromJson,
  unknownValue,
  type Bound,
  type Num,
  type Type,
  type Value,
} from "../../../src/core/values/index.ts";

// `terraform show -json` leaves out the types and refinements of unknowns. The saved plan has them.
const PLAN = protobuf
  .parse(
    `syntax = "proto3";
     message Plan { repeated Output outputs = 4; }
     message Output { string name = 1; Change change = 2; }
     message Change { repeated Packed values = 2; }
     message Packed { bytes msgpack = 1; }`,
  )
  .root.lookupType("Plan");

interface SavedPlan {
  readonly outputs: readonly { name: string; change: { values: readonly { msgpack: Uint8Array }[] } }[];
}

const EXACT = { useBigInt64: true };
const REFINED = 12;

/** The planned outputs, by name. */
export function outputsOf(planFile: Uint8Array): Map<string, Value> {
  const { outputs } = PLAN.decode(unzipSync(planFile).tfplan!) as unknown as SavedPlan;
  return new Map(
    outputs.map(({ name, change }) => [
      name,
      unpack(decode(change.values.at(-1)!.msgpack, EXACT), { kind: "dynamic" }),
    ]),
  );
}

function numberOf(packed: unknown): Num {
  return typeof packed === "number" ? numFromDouble(packed) : parseNumber(String(packed))!;
}

function unpack(packed: unknown, type: Type): Value {
  if (packed === null) return nullValue(type);
  if (packed instanceof ExtData) return unpackUnknown(packed, type);
  switch (type.kind) {
    case "dynamic": {
      const [json, inner] = packed as [Uint8Array, unknown];
      return unpack(inner, typeFromJson(JSON.parse(utf8Text(json)))!);
    }
    case "string":
      return stringValue(packed as string);
    case "number":
      return numberValue(numberOf(packed));
    case "bool":
      return boolValue(packed as boolean);
    case "map":
    case "object": {
      const typeAt = (key: string): Type => (type.kind === "object" ? type.attributes.get(key)! : type.element);
      const entries = Object.entries(packed as object).toSorted(([a], [b]) => compareText(a, b));
      return {
        kind: type.kind,
        type,
        entries: new Map(entries.map(([key, entry]) => [key, unpack(entry, typeAt(key))])),
      };
    }
    default: {
      const items = (packed as unknown[]).map((item, at) =>
        unpack(item, partTypes(type)[type.kind === "tuple" ? at : 0]!),
      );
      return { kind: type.kind, type, items };
    }
  }
}

/** Refinements are a map with numbered keys. Past its one-byte header, keys and values simply alternate. */
function unpackUnknown({ type: tag, data }: ExtData, type: Type): Value {
  if (tag !== REFINED) return unknownValue(type);
  const row = [...decodeMulti((data as Uint8Array).subarray(1), EXACT)];
  const field = (key: number): unknown => row.find((_, at) => at % 2 === 1 && row[at - 1] === key);
  const bound = (pair: unknown): Bound | undefined =>
    Array.isArray(pair) ? { value: numberOf(pair[0]), inclusive: pair[1] } : undefined;
  const length = (count: unknown): number | undefined => (count === undefined ? undefined : Number(count));
  return unknownValue(type, undefined, {
    notNull: field(1) === false,
    prefix: field(2) as string | undefined,
    lower: bound(field(3)),
    upper: bound(field(4)),
    minLength: length(field(5)),
    maxLength: length(field(6)),
  });
}
