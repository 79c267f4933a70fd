import type { Range } from "../../base/index.ts";
import { isReplacement, type ResourceChange } from "../../plans/index.ts";
import { readAddress } from "../../plans/text/address.ts";
import { declaredAddress } from "../../state/index.ts";
import { graphOf } from "../causes/graph.ts";
import { inflowsOf } from "../causes/inflow.ts";
import { renameKey } from "../causes/renames.ts";
import { drawOutcome, fateOf, plannedFor, resourceList, sentenceOf } from "../causes/wording.ts";
import { Storyboard } from "../draw/storyboard.ts";
import { listing } from "../draw/words.ts";
import { perInquiry, type Inquiry } from "../inquiry.ts";
import { isEdit } from "../read/compare.ts";
import type { Root, Rule, ToldCause } from "../rule.ts";

type Request = "destroy" | "replace" | "taint" | "trigger" | "move" | "import" | "forget" | "check";

/** A flag, a taint or a block asks for the change, whatever the values are. */
export const rule: Rule = {
  kind: "requested",
  rank: 42,
  cause: {
    claim({ change, difference }, inquiry) {
      const request = difference ? undefined : requestFor(change, inquiry);
      // The import does not account for the update beside it, whose lines are cut off.
      if (request === "import" && change.cut && change.action !== "no-op" && inquiry.said?.imported) return undefined;
      if (request === "move") {
        const old = { ...change, instance: readAddress(change.movedFrom!) };
        return [
          `moved ${renameKey({ old, fresh: change, edits: [], needs: [] })}`,
          `moved to ${declaredAddress(change.instance)}`,
        ];
      }
      if (request === "trigger")
        return [`triggered by ${triggersOf(change, inquiry).triggers[0]?.address ?? declaredAddress(change.instance)}`];
      return (
        request && [
          request === "replace" || request === "taint" ? `${request} ${declaredAddress(change.instance)}` : request,
        ]
      );
    },
    tell,
  },
};

function requestFor(change: ResourceChange, inquiry: Inquiry): Request | undefined {
  const { action, reason, movedFrom, importId, deposed } = change;
  if (action === "delete") return !reason && !deposed && isDestroyPlan(inquiry) ? "destroy" : undefined;
  if (action === "forget") return "forget";
  if (reason === "read_because_check_nested") return "check";
  if (reason === "replace_by_triggers") return "trigger";
  if (reason === "replace_because_tainted") return "taint";
  if (reason === "replace_by_request") return "replace";
  return importId !== undefined ? "import" : movedFrom && action !== "create" ? "move" : undefined;
}

/** No form of a plan says so, but Terraform gives a reason for every other destroy, from 1.1 on. */
const isDestroyPlan = perInquiry((inquiry): boolean => {
  const { plan, trace } = inquiry;
  if (trace && !plan.readFrom) return plan.destroy === true;
  const managed = plan.resources.filter(
    ({ instance, action }) => instance.mode === "managed" && (action !== "no-op" || plan.readFrom !== "text"),
  );
  if (!managed.every(({ action, reason }) => action === "delete" && !reason)) return false;
  const inflows = inflowsOf(inquiry);
  return managed.some((change) => inflows.block(change)) || (plan.readFrom === "text" && managed.length > 1);
});

/** The changes that `replace_triggered_by` names. A real plan does not, and then those that the state depends on are likely. */
function triggersOf(change: ResourceChange, inquiry: Inquiry): { triggers: ResourceChange[]; isSure: boolean } {
  const [graph, inflows] = [graphOf(inquiry), inflowsOf(inquiry)];
  const named = graph.at(change.triggeredBy?.address ?? "")?.change;
  if (named) return { triggers: [named], isSure: true };
  const written = inflows.block(change)?.triggers;
  const blocks = written
    ? inflows.of(change, change.instance.module.length, written).targets.map(({ address }) => address)
    : (inquiry.references?.dependencies.get(change.address) ?? []);
  return {
    triggers: blocks
      .slice(0, 50)
      .flatMap((block) => graph.pending.instancesOf(block).slice(0, 1))
      .filter((other) => other !== change && (written || isEdit(other))),
    isSure: written !== undefined,
  };
}

function tell({ ends }: Root, inquiry: Inquiry): ToldCause {
  const { change } = ends[0];
  const names = resourceList(ends.map((end) => end.change));
  const is = ends.length === 1 ? "is" : "are";
  const request = requestFor(change, inquiry)!;
  const mayBeRemoval = inquiry.plan.readFrom === "text" && !inflowsOf(inquiry).block(change);
  const wordings: Record<Request, () => [asker: string, title: string, summary: string]> = {
    destroy: () => [
      "-destroy",
      mayBeRemoval && inquiry.said ? "The lines show only destroys, and no reason" : "The plan was made to destroy",
      mayBeRemoval
        ? "All that it does is destroy, and it gives no reason, as with terraform destroy or -destroy. Before Terraform 1.1, taking the blocks out of the configuration looks the same."
        : "It comes from terraform destroy or -destroy. The configuration still has these resources.",
    ],
    replace: () => ["-replace", `-replace asks for a new ${names}`, `The plan was made with -replace for ${names}.`],
    taint: () => [
      "tainted",
      `${names} ${is} tainted`,
      "The state marks it as tainted, as terraform taint does, or a create that fails halfway. If it is sound, terraform untaint keeps it.",
    ],
    trigger: () => ["replace_triggered_by", `replace_triggered_by replaces ${names}`, triggerWords(change, inquiry)],
    move: () => [
      "moved",
      `${change.movedFrom} is moved to ${change.address}${ends.length > 1 ? `, and ${ends.length - 1} more` : ""}`,
      ends.some((end) => isReplacement(end.change.action))
        ? "The move changes only the address in the state. The replacement beside it has a cause of its own."
        : "Only the address in the state changes, as a moved block asks. The object stays.",
    ],
    import: () => ["import", `${names} ${is} imported`, "An import block takes the existing object into the state."],
    check: () => [
      "check",
      `A check block reads ${names} again`,
      "A data source in a check block is read again during every apply. Nothing is changed by it.",
    ],
    forget: () => [
      "removed",
      `${names} ${is} no longer managed`,
      "A removed block takes it out of the state. The object itself is not destroyed.",
    ],
  };
  const [asker, title, summary] = wordings[request]();
  const block = inflowsOf(inquiry).block(change);
  const range: Range | undefined = (request === "trigger" ? block?.triggers?.range : undefined) ?? block?.range;
  const board = new Storyboard()
    .column("request", "Asked for", [{ id: "request", text: asker }])
    .step("request", "Asked for", summary, range);
  const outcome =
    request === "move" || request === "import"
      ? `So ${names} ${is} ${request === "move" ? "moved" : "imported"}.`
      : `So ${plannedFor(ends)}.`;
  return {
    argument: { address: change.address, path: [], range },
    title,
    summary,
    layer: "configuration",
    shows: "plan",
    fixes: [],
    isFinding: false,
    leadingTo: () => [asker],
    ...drawOutcome(board, ends, outcome, ["request"], inquiry).done(),
  };
}

function triggerWords(change: ResourceChange, inquiry: Inquiry): string {
  const { triggers, isSure } = triggersOf(change, inquiry);
  const [first] = triggers;
  const rule = "Something that its replace_triggered_by names has a change in this plan";
  if (!first) return `${rule}. The plan does not say what the trigger is, but the resource's lifecycle block does.`;
  const [edit] = isReplacement(first.action) ? [] : graphOf(inquiry).differencesIn(first);
  const what = edit ? sentenceOf(edit) : `${first.address} is ${fateOf(first)}`;
  return isSure
    ? `${rule}: ${what}.`
    : `${rule}. The plan does not say what, but the resource depends on ${listing(triggers, 3, ({ address }) => address)}, and ${what}.`;
}
