import type { ResourceChange } from "../../../plans/index.ts";
import { keyedPartsOf } from "../../../values/index.ts";
import type { Inquiry } from "../../inquiry.ts";
import type { Diagnosis } from "./diagnose.ts";

const DESTROY_RUN =
  /\b(?:terraform|tofu|tf|pulumi|on|during|(?:unable|fails?|failed) to|cannot|can't) destroy\b(?!s)|\s-destroy\b|^\W*destroy\b/i;

/** A destroy whose reason is not printed, where the report points to another than a block that was taken out. */
export function destroyed(change: ResourceChange, { said, plan }: Inquiry): Diagnosis | undefined {
  const { address, instance, reason, deposed, before } = change;
  if (!said || reason || deposed) return undefined;
  const others = plan.resources.slice(0, 200);
  const isRun = DESTROY_RUN.test(said.headline) || /\b(?:terraform|tofu) (?:destroy|plan -destroy)\b/.test(said.code);
  if (isRun && others.every(({ action }) => action === "delete"))
    return {
      title: `${address} is destroyed, and the report speaks of a destroy`,
      facts: "All that is shown is destroyed, and no reason is printed.",
      explanations: ["destroyAsked", "blockGone"],
    };
  // Up to 0.11 a destroy prints no values to know the object by. Instances of one block are the count's own matter.
  const like = others.find(
    (other) =>
      other.action === "create" && other.instance.type === instance.type && other.instance.name !== instance.name,
  );
  return like && [...keyedPartsOf(before)].length === 0
    ? {
        title: `${address} is destroyed, and ${like.address} is created`,
        facts: "The two have the same type, and the old one's values are not shown.",
        explanations: ["movedAddress", "blockGone"],
      }
    : undefined;
}
