import type { Operands } from "../../base/index.ts";
import { isRecord, isSensitive, partAt, typeName, type Failure, type Value } from "../../values/index.ts";

/** The operands of an error about a failed conversion. The path stops short of the keys of a sensitive value. */
export function misfitOf(value: Value, { path, wanted }: Failure): Operands {
  let part = value;
  let depth = 0;
  for (const step of path) {
    const inner = isSensitive(part) ? undefined : partAt(part, step);
    if (!inner) break;
    part = inner;
    depth++;
  }
  const whole = { path: path.slice(0, depth), origin: part.origin?.range };
  if (depth < path.length) return whole;
  const given = part.type;
  const has = (name: string): boolean =>
    isRecord(part) ? part.entries.has(name) : given.kind !== "object" || given.attributes.has(name);
  const missing =
    wanted.kind === "object"
      ? [...wanted.attributes.keys()].filter((name) => !has(name) && !wanted.optional?.has(name))
      : [];
  return {
    ...whole,
    given: typeName(given),
    wanted: typeName(wanted),
    missing: missing.length > 0 ? missing : undefined,
  };
}

/** The operands of an error about a value of the wrong type. */
export function givenAs(value: Value): Operands {
  return { given: typeName(value.type), origin: value.origin?.range };
}
