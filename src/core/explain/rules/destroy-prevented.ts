import { formatPath } from "../../base/index.ts";
import { isReplacement } from "../../plans/index.ts";
import { valueAt } from "../../values/index.ts";
import { upperFirst } from "../errors/names.ts";
import { suspectsFor, type Refusal, type Told } from "../errors/refusal.ts";
import { Scene } from "../errors/scene.ts";
import { isSecretPart } from "../read/secrets.ts";
import type { Rule } from "../rule.ts";

/** The plan would destroy something that has `prevent_destroy`. */
export const rule: Rule = {
  kind: "destroy-prevented",
  rank: 240,
  detect: (inquiry) => suspectsFor(inquiry, ({ code }) => code === "prevent-destroy", tell),
};

const REASONS = new Map(
  Object.entries({
    replace_because_tainted: "It is tainted",
    replace_by_request: "The option -replace asks for it",
    replace_by_triggers: "Its replace_triggered_by is set off",
    delete_because_count_index: "Its count no longer reaches this index",
    delete_because_each_key: "Its for_each no longer has this key",
    delete_because_wrong_repetition: "Its count or for_each was added, removed or swapped",
  }),
);

function tell(refusal: Refusal): Told {
  const { trace, error } = refusal;
  const scene = new Scene(refusal);
  const { picture, occurrences } = scene;
  const address = error.operands!.name!;
  const change = trace.change(address);
  const replaces = !!change && isReplacement(change.action);
  const [path] = change?.replacePaths ?? [];
  const owner = address.replace(/\[[^[]*\]$/, "");
  const occurrence = path
    ? occurrences
        .at(address)
        .find(({ site }) => site.attribute?.every((step, index) => index >= path.length || step === path[index]))
    : replaces
      ? undefined
      : occurrences.at(owner).find(({ attribute }) => attribute === "count" || attribute === "for_each");
  const operand =
    occurrence &&
    scene.search.operand({ occurrence, around: [], reduction: occurrences.reduction(occurrence), path: [] });
  picture.secret ||= !!change && !!path && isSecretPart(change, path);
  const [before, after] = [change?.before, change?.after].map((side) => side && path && valueAt(side, path));
  const cause = path
    ? `${formatPath(path)} ${before && after ? `changes from ${picture.text(before)} to ${picture.text(after)}` : "changes"}, which forces a replacement`
    : (REASONS.get(change?.reason ?? "") ?? "The plan removes it");
  if (operand) scene.drawTrail(operand).drawOperand(operand);
  scene
    .beside("The plan", [{ id: "change", text: address, note: replaces ? "replaced" : "destroyed", state: "removed" }])
    .step(
      replaces ? "Replaced" : "Destroyed",
      [`${upperFirst(cause)}.`, replaces && "A replacement destroys the object that is there."],
      operand?.range ?? change?.range,
    );
  scene.drawRefusal("lifecycle", { text: "prevent_destroy = true" }, [
    "prevent_destroy refuses any plan that destroys it.",
  ]);
  return scene.done({
    title: `The plan would ${replaces ? "replace" : "destroy"} ${address}, which has prevent_destroy`,
    summary: [
      `${cause}, and prevent_destroy refuses that.`,
      operand && scene.names.provenance(operand, path ? "The new value" : "That"),
    ],
    advice: path
      ? `Undo the change to ${formatPath(path)}, or list it in ignore_changes. Take prevent_destroy out only if the object may really go.`
      : "Undo the change, or keep the object with a moved block. Take prevent_destroy out only if it may really go.",
  });
}
