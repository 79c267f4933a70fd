import { goQuote } from "../../base/index.ts";
import { plausible } from "../../engines/terraform/index.ts";
import type { Behaviour } from "../../schema/index.ts";
import { isRecord, isSequence, valueToJson, type Value } from "../../values/index.ts";

export type Wanted = Omit<Parameters<typeof plausible>[0], "id">;

/** An HCL literal that suits a name, its type and its uses, and that every release can read. */
export function madeUp(wanted: Wanted, { allowed, range }: Behaviour = {}): string {
  const isText = wanted.type?.kind === "string";
  const isTexts =
    (wanted.type?.kind === "list" || wanted.type?.kind === "set") && wanted.type.element.kind === "string";
  if (allowed?.[0] !== undefined && (isText || isTexts))
    return isText ? goQuote(allowed[0]) : `[${goQuote(allowed[0])}]`;
  if (range?.min !== undefined && wanted.type?.kind === "number") return String(range.min);
  return literal(plausible({ ...wanted, id: `${wanted.owner}.${wanted.name}.${wanted.position}` }));
}

/** A known value as HCL. */
export function literal(value: Value): string {
  if (isSequence(value)) return `[${value.items.map(literal).join(", ")}]`;
  return isRecord(value)
    ? `{ ${[...value.entries].map(([key, entry]) => `${goQuote(key)} = ${literal(entry)}`).join(", ")} }`
    : value.kind === "string"
      ? goQuote(value.value).replaceAll(/([$%])\{/g, "$1$1{")
      : valueToJson(value);
}
