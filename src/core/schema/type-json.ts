import { BOOL, DYNAMIC, NUMBER, objectType, STRING, tupleType, type Type } from "../values/index.ts";
import type { Json } from "./format.ts";

const PRIMITIVES = { string: STRING, number: NUMBER, bool: BOOL, dynamic: DYNAMIC };

type Form =
  | keyof typeof PRIMITIVES
  | readonly ["list" | "set" | "map", Json]
  | readonly ["tuple", readonly Json[]]
  | readonly ["object", Readonly<Record<string, Json>>];

/** A type from Terraform's JSON form, such as `["list", "string"]`, which must be well formed. */
export function typeFromJson(json: Json): Type {
  const form = json as Form;
  if (typeof form === "string") return PRIMITIVES[form];
  if (form[0] === "tuple") return tupleType(form[1].map(typeFromJson));
  if (form[0] !== "object") return { kind: form[0], element: typeFromJson(form[1]) };
  const members = Object.entries(form[1]).toSorted(([a], [b]) => (a < b ? -1 : 1));
  return objectType(new Map(members.map(([name, member]) => [name, typeFromJson(member)])));
}
