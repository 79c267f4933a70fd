import { restsOn } from "../../../evaluate/index.ts";
import {
  deepMarks,
  isCollectionType,
  isPrimitiveType,
  isWhollyKnown,
  partAt,
  partsOf,
  withMarks,
  type Value,
} from "../../../values/index.ts";
import { rebuilt } from "../resource/rebuild.ts";
import { plausible, type Wanted } from "./plausible.ts";

/** Unknown only because an expression failed on a stand-in, not because anything waits for apply. */
export function isAccident(value: Value): boolean {
  if (!restsOn(value)) return false;
  const causes = new Set(
    [value, ...partsOf(value)].flatMap((part) => (part.kind === "unknown" && part.cause ? [part.cause] : [])),
  );
  for (const { reason, from = [] } of causes) {
    if (reason === "computed" || reason === "deferred-read" || reason === "impure") return false;
    for (const cause of from) causes.add(cause);
  }
  return true;
}

/**
 * Left unknown, such an argument would be explained as waiting for apply, and would replace its object in every plan.
 * It gets what `earlier` has at its place, or else a made-up value, and still counts as assumed.
 */
export function withoutAccidents(config: Value, earlier: Value | undefined, wanted: Wanted): Value {
  if (isWhollyKnown(config) || !restsOn({ marks: deepMarks(config) })) return config;
  if (config.kind !== "unknown") {
    return rebuilt(config, (part, step) =>
      withoutAccidents(part, earlier && partAt(earlier, step), {
        id: `${wanted.id}.${step}`,
        ...(typeof step === "number" ? { name: wanted.name, position: step } : { name: step, owner: wanted.name }),
      }),
    );
  }
  if (!isAccident(config)) return config;
  if (earlier && earlier.kind !== "null" && isWhollyKnown(earlier)) return withMarks(earlier, config.marks);
  const { type } = config;
  const isPlain = type.kind === "dynamic" || isPrimitiveType(isCollectionType(type) ? type.element : type);
  return isPlain ? withMarks(plausible({ ...wanted, type }), config.marks) : config;
}
