import { isRecord, partTypes, type Value } from "../../values/index.ts";
import type { Spot } from "../stepper/trail.ts";
import { upperFirst } from "./names.ts";
import type { Told } from "./refusal.ts";
import { around, isListType, isMapType, rewrite } from "./rewrites.ts";
import type { Scene } from "./scene.ts";
import { converts, difference, typeItem } from "./types.ts";

/** The two results of a conditional have no common type. */
export function unlikeResults(scene: Scene, spot: Spot): Told | undefined {
  const { expression } = spot.reduction;
  if (expression.kind !== "conditional") return undefined;
  const [yes, no] = [scene.search.part(spot, expression.whenTrue), scene.search.part(spot, expression.whenFalse)];
  if (!yes || !no) return undefined;
  const names = [yes, no].map(({ name }, index) => (name.startsWith("the ") ? `the ${index === 0} result` : name)) as [
    string,
    string,
  ];
  const isHidden = scene.picture.hides(yes.value) || scene.picture.hides(no.value);
  const differs = isHidden
    ? `${names[0]} and ${names[1]} have unlike types`
    : difference(yes.value.type, no.value.type, names);
  for (const [index, arm] of [yes, no].entries())
    scene
      .clear()
      .drawTrail(arm)
      .drawOperand({ ...arm, name: names[index]! }, [
        `If the condition is ${index === 0}, the result is ${scene.names.words(arm.value)}.`,
      ]);
  const item = (id: string, own: Value, other: Value): ReturnType<typeof typeItem> =>
    isHidden ? { id, text: own.type.kind, state: "error" } : typeItem(id, own.type, other.type);
  scene
    .clear()
    .beside("If true", [item("yes", yes.value, no.value)])
    .beside("If false", [{ ...item("no", no.value, yes.value), from: [] }]);
  scene.stop([`Both results must have one type, whichever is chosen, but ${differs}.`]);

  const fixes = [
    [yes, no],
    [no, yes],
  ].flatMap(([arm, other]) => {
    const { type } = arm!.value;
    const isBlank =
      arm!.spot.reduction.expression.kind !== "traversal" &&
      /^(""|\{\s*\}|\[\s*\]|false)$/.test(scene.code(arm!.range) ?? "");
    const otherType = other!.value.type;
    const empty = isListType(otherType) ? "[]" : isMapType(otherType) ? "{}" : "null";
    if (!isBlank)
      return [
        isListType(otherType) &&
          !isListType(type) &&
          partTypes(otherType).every((part) => converts(type, part)) &&
          around(scene, `Put ${arm!.name} in brackets`, arm!.range, "[", "]"),
      ];
    const [condition, kept] = [scene.code(expression.condition.range), scene.code(other!.range)];
    const test = arm === no ? condition : `!(${condition})`;
    const filtered = isRecord(other!.value)
      ? `{ for key, value in ${kept} : key => value if ${test} }`
      : `[for value in ${kept} : value if ${test}]`;
    return scene.code(arm!.range) === empty
      ? [rewrite(scene, "Filter with a for expression, which keeps each type", expression.range, filtered)]
      : [
          rewrite(scene, `Write ${empty} for nothing`, arm!.range, empty),
          empty !== "null" && rewrite(scene, "Write null for nothing", arm!.range, "null"),
        ];
  });
  return scene.done({
    title: "The two results of the conditional have no common type",
    summary: [
      `Both results of a conditional must have one type, whichever is chosen, but ${differs}.`,
      ...[yes, no].map((arm) => scene.names.provenance(arm, upperFirst(arm.name))),
    ],
    advice: "Give both results the same shape, or use null for the one that stands for nothing.",
    fixes,
  });
}
