import { boundValue, type Reduction } from "../../evaluate/index.ts";
import { isSequence } from "../../values/index.ts";
import { clip } from "../draw/words.ts";
import { anyError } from "../errors/general.ts";
import { upperFirst } from "../errors/names.ts";
import { suspectsFor, type Refusal, type Told } from "../errors/refusal.ts";
import { Scene } from "../errors/scene.ts";
import type { Rule } from "../rule.ts";
import { operandsOf, turnsOf, unwrapped, visitReduction } from "../stepper/reductions.ts";
import { into, type Spot } from "../stepper/trail.ts";

/** A `validation`, a `precondition` or a `postcondition` is false. */
export const rule: Rule = {
  kind: "condition-failed",
  rank: 230,
  detect: (inquiry) => suspectsFor(inquiry, ({ code }) => code === "condition-failed", tell),
};

function isFalse({ value }: Reduction): boolean {
  return value.kind === "bool" && !value.value;
}

/** The smallest part that makes the whole false: one side of `&&`, or one element of `alltrue()`. */
function falsePart(spot: Spot): Spot {
  const { expression } = spot.reduction;
  const operands = operandsOf(spot.reduction);
  if (expression.kind === "call" && expression.name === "alltrue" && operands[0] && isSequence(operands[0].value)) {
    const list = into(spot, unwrapped(operands[0]), [])!;
    const elements =
      list.reduction.expression.kind === "for"
        ? turnsOf(list.reduction).flatMap(({ value }) => value ?? [])
        : operandsOf(list.reduction);
    const element = into(list, elements.find(isFalse), []);
    return element ? falsePart(element) : spot;
  }
  const passesOn = expression.kind === "parentheses" || (expression.kind === "binary" && expression.operator === "&&");
  const inner = passesOn ? into(spot, operands.find(isFalse), []) : undefined;
  return inner ? falsePart(inner) : spot;
}

function tell(refusal: Refusal): Told {
  const scene = new Scene(refusal);
  const whole = scene.search.whole();
  if (!whole || !isFalse(whole.reduction)) return anyError(scene);
  const spot = scene.search.enter(falsePart(whole));
  const reads: Spot[] = [];
  visitReduction(spot.reduction, (part, around) => {
    if (
      part.expression.kind === "traversal" &&
      part.errors.length === 0 &&
      part.rounds.length === spot.reduction.rounds.length
    )
      reads.push({ ...spot, around: [...spot.around, ...around], reduction: part });
  });
  const isOwn = ({ reduction: { expression, scope } }: Spot): boolean =>
    expression.kind === "traversal" && (!!boundValue(scope, expression.root) || expression.root === "var");
  const read = reads.find(isOwn) ?? reads[0];
  const operand = read && scene.search.operand(read);
  const test = scene.picture.quote(spot.reduction.expression.range, 100);
  const message =
    scene.picture.secret || (operand && scene.picture.hides(operand.value))
      ? undefined
      : refusal.error.operands?.reason;
  const what = refusal.trace.source.variable(refusal.argument.address) ? "validation" : "condition";
  if (operand) scene.drawTrail(operand, "fails").drawOperand(operand);
  scene
    .beside("The condition", [{ id: "test", text: test, note: "false" }])
    .step("False", [`So ${test} is false.`], spot.reduction.expression.range);
  scene.drawRefusal("Its message", { text: message ? clip(message, 200) : "(sensitive value)" }, [
    `The ${what} is not met.`,
  ]);
  const first = operand?.trail.hops[0];
  return scene.done({
    title: `${first ? scene.names.nameOf(first) : (operand?.name ?? "A value")} fails a ${what} of ${refusal.argument.address}`,
    summary: [
      operand
        ? `${upperFirst(operand.name)} is ${scene.names.words(operand.value)}, so ${test} is false.`
        : `${test} is false.`,
      operand && scene.names.provenance(operand),
      message && `The message for that is: ${clip(message, 200).replace(/(?<![.?])$/, ".")}`,
    ],
  });
}
