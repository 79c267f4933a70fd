import { append } from "../base/index.ts";
import type { Plan } from "../plans/index.ts";
import { formatNumber, isRecord, isSensitive, isSequence, type Value } from "../values/index.ts";
import { bodiesIn, isPlainParameter, isSecretIn, type Bodies } from "./find/schemas.ts";

/** The strings and numbers at one place in a plan. There are several where the place is inside a set. */
export interface PlanValues {
  readonly address: string;
  /** The resource's type, or `output`. */
  readonly type: string;
  /** The nearest name above them. */
  readonly name: string;
  /** The schema calls the attribute sensitive. */
  readonly isSecret: boolean;
  /** It is computed from something sensitive. */
  readonly isMarked: boolean;
  readonly values: readonly string[];
}

/** By a key that is the same for one place in two plans that differ only in their values. */
export function valuesIn(plan: Plan, side: "before" | "after" | "config"): Map<string, PlanValues> {
  const places = new Map<string, Omit<PlanValues, "values">>();
  const values = new Map<string, string[]>();
  const visit = (value: Value, key: string, schemas: Bodies, place: Omit<PlanValues, "values">): void => {
    if (value.kind === "string" || value.kind === "number") {
      places.set(key, { ...place, isMarked: place.isMarked && isSensitive(value) });
      append(values, key, value.kind === "string" ? value.value : formatNumber(value.value));
    } else if (isSequence(value)) {
      value.items.forEach((item, index) =>
        visit(item, value.kind === "set" ? key : `${key}[${index}]`, schemas, place),
      );
    } else if (isRecord(value)) {
      for (const [name, entry] of value.entries)
        visit(entry, `${key}.${name}`, bodiesIn(schemas, name), {
          ...place,
          name,
          isSecret: place.isSecret || isSecretIn(schemas, name),
        });
    }
  };
  const counts = new Map<string, number>();
  for (const change of plan.resources) {
    const { address, instance, schema } = change;
    const value = change[side];
    if (!value) continue;
    // An instance's key may be made from a secret, so instances go by their order.
    const resource = address.replaceAll(/\[.*?\]/g, "");
    counts.set(resource, (counts.get(resource) ?? 0) + 1);
    const kind = isRecord(value) ? value.entries.get("type") : undefined;
    const isPlain = isPlainParameter(instance.type, kind?.kind === "string" && kind.value);
    visit(value, `${resource} ${counts.get(resource)}`, isPlain ? [] : [schema], {
      address,
      type: instance.type,
      name: "",
      isSecret: false,
      isMarked: !isPlain,
    });
  }
  for (const output of side === "config" ? [] : plan.outputs) {
    const address = `output.${output.name}`;
    visit(output[side === "before" ? side : "after"], address, [], {
      address,
      type: "output",
      name: output.name,
      isSecret: false,
      isMarked: true,
    });
  }
  return new Map([...places].map(([key, place]) => [key, { ...place, values: values.get(key)! }]));
}

/** Which of the second plan's values at a place stands for each of the first's. A set's order may have changed. */
export function paired(
  real: readonly string[],
  shared: readonly string[],
  conceal: (value: string) => string,
): [string, string][] {
  if (real.length !== shared.length) return [];
  if (real.length === 1) return [[real[0]!, shared[0]!]];
  const left = new Set(shared);
  const pairs: [string, string][] = [];
  const unpaired = [...new Set(real)].filter((value) => {
    const match = [value, conceal(value)].find((candidate) => left.delete(candidate));
    if (match !== undefined) pairs.push([value, match]);
    return match === undefined;
  });
  const rest = [...left];
  return rest.length === unpaired.length
    ? [...pairs, ...unpaired.map((value, index): [string, string] => [value, rest[index]!])]
    : pairs;
}
