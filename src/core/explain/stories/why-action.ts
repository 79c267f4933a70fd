import { type Path, type Range } from "../../base/index.ts";
import { isReplacement, type Action, type ActionReason, type ResourceChange } from "../../plans/index.ts";
import { nullValue, valueAt } from "../../values/index.ts";
import { placeName } from "../causes/differences.ts";
import { graphOf } from "../causes/graph.ts";
import { sidesOf } from "../causes/wording.ts";
import { Storyboard, type Drawn } from "../draw/storyboard.ts";
import { listing } from "../draw/words.ts";
import type { Inquiry } from "../inquiry.ts";
import { isSecretPart } from "../read/secrets.ts";
import { settingOf } from "../read/sets.ts";
import type { Trace } from "../read/trace.ts";
import type { Item } from "../step.ts";

/** The expression that gives a part of a resource, or the nearest one around it. */
export function placeOfPart(trace: Trace | undefined, address: string, path: Path): Range | undefined {
  const setting = trace && path.length > 0 ? settingOf(trace, { address, path }) : undefined;
  return setting?.site.range ?? (path.length > 1 ? placeOfPart(trace, address, path.slice(0, -1)) : undefined);
}

/** A part before and after, with `between` between them. */
export function editAt(change: ResourceChange, path: Path, between: string): string {
  const board = new Storyboard(isSecretPart(change, path));
  return [change.before, change.after].map((side) => board.text(valueAt(side, path) ?? nullValue())).join(between);
}

const REASONS: Record<ActionReason, string> = {
  replace_because_tainted:
    "It is marked as tainted in the state, as happens when a create fails halfway, so it is replaced.",
  replace_because_cannot_update: "",
  replace_by_triggers: "Something in its replace_triggered_by changes, so it is replaced.",
  replace_by_request: "The plan was made with -replace for it, so it is replaced.",
  delete_because_no_resource_config: "It is in the state but not in the configuration, so it is destroyed.",
  delete_because_no_module: "Its module instance is no longer in the configuration, so it is destroyed.",
  delete_because_wrong_repetition:
    "Its key in the state is of another kind than count or for_each now gives, so it is destroyed. A moved block would keep it.",
  delete_because_count_index: "Its index is no longer below count, so it is destroyed.",
  delete_because_enabled_false: "Its lifecycle block sets enabled to false.",
  delete_because_each_key: "Its key is no longer in for_each, so it is destroyed.",
  delete_because_no_move_target: "It was moved to an address that is not in the configuration, so it is destroyed.",
  read_because_config_unknown: "One of its arguments is unknown, so it cannot be read until apply.",
  read_because_dependency_pending: "It depends on something with changes pending, so it is not read until apply.",
  read_because_check_nested: "It stands in a check block, so it is read again during apply.",
};

const STATES: Partial<Record<Action, Item["state"]>> = {
  create: "added",
  update: "changed",
  read: "unknown",
  "no-op": "muted",
};

/** Why a resource has the action that it has. */
export function actionSteps(inquiry: Inquiry, change: ResourceChange): Drawn {
  const { trace } = inquiry;
  const { address, action, reason, replacePaths, triggeredBy, movedFrom, importId } = change;
  const board = new Storyboard();
  const differences = graphOf(inquiry)
    .differencesIn(change)
    .map(({ difference }) => difference);
  const paths = differences.length > 0 ? differences.map(({ path }) => path) : replacePaths;
  const edits = differences.slice(0, 8).map((difference, index): Item => {
    const { before = "nothing", after = "nothing" } = sidesOf(change, difference);
    return { id: `edit${index}`, text: `${before} → ${after}`, note: placeName(difference), state: "changed" };
  });
  const names = listing([...new Set(differences.map(placeName))]);
  if (edits.length > 0)
    board
      .column("edits", "What differs", edits)
      .step(
        "edits",
        "What differs",
        `The plan differs from the state in ${names}.`,
        ...paths.slice(0, 8).map((path) => placeOfPart(trace, address, path)),
      );
  const sentences = [
    movedFrom && `It is moved here from ${movedFrom}.`,
    importId && "It is imported by an import block.",
    (reason && REASONS[reason]) || plainReason(change, names),
    triggeredBy && `That is ${triggeredBy.address}.`,
    action === "create-then-delete" &&
      "The new one is made first, because create_before_destroy is set on it or on something that depends on it.",
  ];
  board.column("action", "The outcome", [
    {
      id: "outcome",
      text: address,
      note: isReplacement(change.action) ? "replace" : action,
      state: STATES[action] ?? "removed",
      from: edits.map(({ id }) => id),
    },
  ]);
  return board
    .step("action", "The outcome", sentences.filter(Boolean).join(" "), triggeredBy?.range ?? change.range)
    .done();
}

function plainReason(change: ResourceChange, names: string): string {
  if (isReplacement(change.action))
    return names ? `The provider cannot change ${names} in place, so the resource is replaced.` : "It is replaced.";
  switch (change.action) {
    case "create":
      return "It is in the configuration but not in the state, so it is created.";
    case "update":
      if (change.mayReplace)
        return "whyplan has no knowledge of this type, so the resource may be updated in place or replaced.";
      return names
        ? `The provider can change ${names} in place, so the resource is updated.`
        : "It is updated in place: a value is unknown, or only its sensitivity changes.";
    case "read":
      return "It cannot be read until apply.";
    case "forget":
      return "A removed block takes it out of the state without destroying it.";
    case "delete":
      return "So it is destroyed.";
    default:
      return "Its values do not change.";
  }
}
