import { isWhollyKnown, withMarks, type Value } from "../../../values/index.ts";
import { rebuilt } from "../resource/rebuild.ts";
import { plausible, type Wanted } from "./plausible.ts";

/** The value with something plausible in place of each unknown. */
export function filledIn(value: Value, wanted: Wanted): Value {
  if (value.kind === "unknown") return withMarks(plausible({ ...wanted, type: value.type }), value.marks);
  if (isWhollyKnown(value)) return value;
  const { id, name, shape } = wanted;
  return rebuilt(value, (part, step) =>
    typeof step === "number"
      ? filledIn(part, { ...wanted, id: `${id}[${step}]`, position: step, shape: shape?.element })
      : filledIn(part, { id: `${id}.${step}`, name: step, owner: name, shape: shape?.attributes.get(step) }),
  );
}
