import { formatPath } from "../../base/index.ts";
import { within } from "../read/source.ts";
import type { Told } from "./refusal.ts";
import { isListType, isMapType, rewrite } from "./rewrites.ts";
import type { Operand, Scene } from "./scene.ts";

const USES = new Map(
  Object.entries({
    for_each: "for_each cannot take null",
    count: "count cannot take null",
    dynamic: "a dynamic block cannot go through null",
    for: "a for expression cannot go through null",
    splat: "a splat cannot go through a list that is null",
    template: "null cannot be put into a string",
    condition: "a condition must be true or false",
    key: "a key cannot be null",
    operator: "the operator cannot take null",
  }),
);

/** What the last step and the summary say of a null that is refused. */
export function nullUse(by: string | undefined, name: string | undefined): string {
  return (
    USES.get(by ?? "") ??
    (by ? `${by}() cannot take null` : name ? `null has no attribute ${name}` : "null has no elements")
  );
}

export function nullValue(scene: Scene, operand: Operand): Told {
  const { by, name } = scene.operands;
  const { source } = scene.trace;
  const use = nullUse(by, name);
  const [first] = operand.trail.hops;
  const left =
    first && first.lacks.length > 0 && !scene.picture.secret ? formatPath(first.lacks.slice(0, 1)) : undefined;
  scene
    .drawTrail(operand)
    .drawOperand(operand)
    .drawRefusal(scene.taker, { text: name && !by ? `.${name}` : "null", note: use }, [
      `${use[0]!.toUpperCase()}${use.slice(1)}.`.replace(/^(For_each|Count|\w+\(\))/, (word) => word.toLowerCase()),
    ]);

  const variable = first && source.variable(first.name);
  const written = first?.end.reduction.expression;
  const isDefault =
    variable && written?.kind === "null" && first.path.length === 0 && within(written.range, variable.default?.range);
  const empty =
    variable &&
    (isListType(variable.type)
      ? "[]"
      : variable.type.kind === "map" ||
          (isMapType(operand.value.type) && by === "for_each") ||
          (variable.type.kind === "dynamic" && by === "for_each")
        ? "{}"
        : undefined);
  const takesEmpty = by !== undefined && by !== "template" && by !== "condition";
  return scene.done({
    title: left
      ? `${scene.nameOf(first!)} leaves out ${left}, so it is null`
      : `${first ? scene.nameOf(first) : operand.name} is null`,
    summary: [
      `${operand.name} is null, and ${use}.`,
      scene.provenance(operand),
      left && "An optional attribute without a default is null where it is left out.",
    ],
    advice: left
      ? `Give ${left} a default in optional(), or read it with try().`
      : "Give it a value, or test for null before it is used.",
    fixes: [
      !!isDefault && !!empty && takesEmpty && rewrite(scene, `Default ${first.name} to ${empty}`, written.range, empty),
    ],
  });
}
