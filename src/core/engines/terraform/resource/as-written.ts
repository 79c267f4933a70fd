import type { Provider } from "../../../providers/index.ts";
import type { Block } from "../../../schema/index.ts";
import {
  isRecord,
  isWhollyKnown,
  nullValue,
  objectValue,
  partAt,
  unknownValue,
  valueToJson,
  type Value,
} from "../../../values/index.ts";
import { filledIn } from "../stand-in/fill.ts";
import type { Shape } from "../stand-in/shape.ts";
import { proposedNew } from "./proposed.ts";

/** The calls that a walk makes. */
export type ProviderCalls = Pick<Provider, "validate" | "plan" | "apply" | "read">;

/** Stands for the provider of a type that has no schema: it takes everything, adds nothing and never replaces. */
export function asWritten(schema: Block, shape: Shape): ProviderCalls {
  return {
    validate: () => [],
    plan: ({ prior, config, proposed }) => {
      const planned =
        prior.kind === "null" ? proposedNew(schema, unknownValue(), config) : keepingAlike(proposed, prior);
      return { planned, requiresReplace: [], problems: [], legacy: true };
    },
    apply: ({ planned, address, type }) => {
      const state = planned.kind === "null" ? nullValue() : filledIn(planned, { id: address, name: type, shape });
      return { state, problems: [] };
    },
    read: () => undefined,
  };
}

/** Without types, a set cannot be told from a list nor "80" from 80, so values that read alike are no change. */
function keepingAlike(proposed: Value, prior: Value): Value {
  if (!isRecord(proposed)) return proposed;
  const text = (value: Value): string => valueToJson(value).replaceAll('"', "");
  return objectValue(
    Array.from(proposed.entries, ([name, part]) => {
      const before = partAt(prior, name);
      return [name, before && isWhollyKnown(part) && text(before) === text(part) ? before : part];
    }),
  );
}
