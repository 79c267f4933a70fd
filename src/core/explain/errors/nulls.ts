import { formatPath } from "../../base/index.ts";
import type { Binary } from "../../syntax/index.ts";
import { releaseFixes } from "../read/eras.ts";
import { within } from "../read/source.ts";
import { nullUse } from "./null-use.ts";
import type { Told } from "./refusal.ts";
import { isListType, isMapType, rewrite } from "./rewrites.ts";
import type { Scene } from "./scene.ts";
import type { Operand } from "./search.ts";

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
    .drawRefusal(scene.taker, { text: name && !by ? `.${name}` : "null", note: use }, [`But ${use}.`]);
  const guard = operand.spot.around
    .map(({ expression }) => expression)
    .findLast(
      (each): each is Binary =>
        each.kind === "binary" &&
        /^(&&|\|\|)$/.test(each.operator) &&
        /[!=]=\s*null/.test(source.text(each.left.range)) &&
        within(operand.range, each.right.range),
    );
  if (guard && !scene.trace.history.release.does("shortCircuits")) return unguarded(scene, operand, guard);

  const variable = first && source.variable(first.name);
  const written = source.expression(operand.value.origin?.range);
  const isDefault = !!written && written === variable?.default;
  const { type } = operand.value;
  const takesList = by === "dynamic" || by === "for" || by === "splat";
  const takesEmpty = !!by && !["template", "condition", "count", "key", "operator"].includes(by) && !left;
  const empty = isListType(type)
    ? "[]"
    : isMapType(type) || (type.kind === "dynamic" && by === "for_each")
      ? "{}"
      : type.kind === "dynamic" && takesList && "[]";
  return scene.done({
    title: left
      ? `${scene.names.nameOf(first!)} leaves out ${left}, so it is null`
      : `${first ? scene.names.nameOf(first) : operand.name} is null`,
    summary: [
      `${operand.name} is null, and ${use}.`,
      scene.names.provenance(operand),
      left && "An optional attribute without a default is null where it is left out.",
    ],
    advice: left
      ? `Give ${left} a default in optional(), or read it with try().`
      : "Give it a value, or test for null before it is used.",
    fixes: [
      written?.kind === "null" &&
        takesEmpty &&
        empty &&
        rewrite(
          scene,
          isDefault ? `Default ${first!.name} to ${empty}` : `Write ${empty} for nothing`,
          written.range,
          empty,
        ),
    ],
  });
}

/** `x != null && x.a`, in a release that evaluates both sides. */
function unguarded(scene: Scene, operand: Operand, { operator, left, right, range }: Binary): Told {
  const [test, rest] = [scene.code(left.range), scene.code(right.range)];
  const conditional = operator === "&&" ? `(${test} ? ${rest} : false)` : `(${test} ? true : ${rest})`;
  return scene.done({
    title: `${operand.name} is null, and the test beside it does not guard it`,
    summary: [
      `${operand.name} is null.`,
      `${scene.trace.tool} evaluates both sides of ${operator}, so the test for null does not keep the other side from failing.`,
      scene.names.provenance(operand),
    ],
    advice: "Use a conditional, which drops the errors of the result that it does not choose.",
    fixes: [
      rewrite(scene, "Guard it with a conditional", range, conditional),
      ...releaseFixes(scene.trace, "shortCircuits"),
    ],
  });
}
