import type { Reduction } from "../../evaluate/index.ts";
import { someDeep } from "../../values/index.ts";
import { within } from "../read/source.ts";
import { LoopSteps } from "./loop.ts";
import type { Narrator } from "./narrator.ts";
import { tellCall, tellConditional, tellOperation, tellSplat, tellValue } from "./operations.ts";
import { isLiteral, operandsOf, partFor, unwrapped } from "./reductions.ts";

/** Tells an expression from the inside out. Its last step has its value. */
export function narrate(narrator: Narrator, whole: Reduction): void {
  const reduction = unwrapped(whole);
  const { expression } = reduction;
  const tellPart = (part: Reduction | undefined): void => {
    if (!part || narrator.isEvident(part)) return;
    if (!narrator.isCrowded || part.errors.length > 0 || within(narrator.wanted, part.expression.range))
      narrate(narrator, part);
  };
  if (isLiteral(expression)) return tellValue(narrator, reduction);

  switch (expression.kind) {
    case "traversal":
    case "item":
    case "invalid":
      return tellValue(narrator, reduction);
    case "for":
      tellPart(partFor(reduction, expression.collection));
      return new LoopSteps(narrator, reduction, tellPart).tell();
    case "splat":
      tellPart(partFor(reduction, expression.source));
      return tellSplat(narrator, reduction);
    case "conditional":
      operandsOf(reduction).forEach(tellPart);
      return tellConditional(narrator, reduction);
    case "call": {
      const operands = operandsOf(reduction);
      narrator.secretly(/^(core::)?sensitive$/.test(expression.name), () => operands.forEach(tellPart));
      // A function gets its arguments without their marks, and so does the template that it renders.
      const isSecret = operands.some(({ value }) => someDeep(value, (part) => narrator.picture.hides(part)));
      const template = expression.name.endsWith("templatefile")
        ? reduction.parts.find((part) => !operands.includes(part))
        : undefined;
      narrator.secretly(isSecret, () => tellPart(template));
      return tellCall(narrator, reduction);
    }
    default:
      operandsOf(reduction).forEach(tellPart);
      return tellOperation(narrator, reduction);
  }
}
