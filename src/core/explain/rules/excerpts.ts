import { isRecord, isWhollyKnown, type Value } from "../../values/index.ts";
import { isPending } from "../../plans/index.ts";
import { differencesOf, faintDifferences, placeName, type Difference } from "../causes/differences.ts";
import { spellingOf } from "../causes/spelling.ts";
import { graphOf } from "../causes/graph.ts";
import { Storyboard } from "../draw/storyboard.ts";
import { listing } from "../draw/words.ts";
import type { Layer, Suspect } from "../finding.ts";
import { perInquiry, recurs, type Inquiry } from "../inquiry.ts";
import {
  alike,
  differingFields,
  editedSequences,
  fingerprint,
  isEdit,
  isEmpty,
  overlap,
  type EditedSequence,
} from "../read/compare.ts";
import { nameOf } from "../stories/untold.ts";

// Parts of other kinds' rules, for the few lines of a plan that a report quotes. They show too little for the full
// comparison, so the reporter's words count too.

function quotedSequences({ plan, said }: Inquiry): EditedSequence[] {
  return plan.readFrom === "text" && said
    ? plan.resources.flatMap(editedSequences).filter(({ secret }) => !secret)
    : [];
}

interface Told {
  readonly title: string;
  readonly summary: string;
  readonly advice: string;
  readonly layer?: Layer;
}

function suspect(
  address: string,
  path: Suspect["argument"]["path"],
  before: Value | undefined,
  after: Value,
  told: Told,
): Suspect {
  const tell: Suspect["tell"] = () => {
    const board = new Storyboard();
    const name = nameOf({ address, path });
    board.column("state", "In the state", [
      before ? board.nested("value", before) : { id: "value", text: "nothing", state: "muted" },
    ]);
    board.step("state", "In the state", `The state has ${before ? board.text(before) : "no value"} for ${name}.`);
    board.column("now", "In the plan", [board.nested("value", after, { state: "changed" })]);
    board.step("compared", "Compared", told.summary);
    return { layer: "provider", ...told, shows: "plan", fixes: [], ...board.done() };
  };
  return { argument: { address, path }, tell };
}

const ABOUT_ORDER = /\b(?:re-?)?order(?:s|ed|ing)?\b(?<!in order)|\bshuffl|\bsorted\b|\bswap/i;

/** For `list-order-diff`: a field's value turns up in another element of the same list. `found` are the sure cases. */
export function tradedPlaces(inquiry: Inquiry, found: readonly Suspect[]): Suspect[] {
  const known = new Set(found.map(({ argument }) => `${argument.address} ${argument.path[0]}`));
  const isAboutOrder = ABOUT_ORDER.test(inquiry.said?.text ?? "");
  return quotedSequences(inquiry).flatMap(({ change, path, before, after }): Suspect | [] => {
    const key = `${change.address} ${path[0]}`;
    if (known.has(key) || after.kind === "set" || before.items.length !== after.items.length) return [];
    const edits = after.items.flatMap((item, index) => {
      const old = before.items[index]!;
      const fields = isRecord(item) && isRecord(old) ? differingFields(old, item) : [];
      const sides = fields.map(
        (field) =>
          [field, ...[old, item].map((side) => (isRecord(side) ? side.entries.get(field) : undefined))] as const,
      );
      return sides.flatMap(([field, was, is]) =>
        was?.kind === "string" && is?.kind === "string" ? { field, was: was.value, is: is.value } : [],
      );
    });
    const given = new Set(edits.map(({ field, was }) => `${field} ${was}`));
    const moved = edits.find(({ field, is }) => given.has(`${field} ${is}`));
    if (!moved && !(isAboutOrder && edits.length > 0)) return [];
    known.add(key);
    const name = nameOf({ address: change.address, path });
    const evidence = moved
      ? `One element of ${name} gets the ${moved.field} that another one gives up`
      : `The report speaks of order, and the plan rewrites an element of ${name} in place`;
    return suspect(change.address, path, before, after, {
      title: `The elements of ${name} seem to be in another order`,
      summary: `${evidence}. A list is compared index by index, so an element that only stands elsewhere shows as edited. The plan is not shown in full, so there may be real edits too.`,
      advice: `Write ${name} in the order that the state has. If the API has no order for it, the provider can mend it by making it a set, or by sorting what it reads into the configured order.`,
    });
  });
}

/** For `set-element-replaced`: an element is removed and added again with nothing new but unknowns, or with nothing new at all. */
export function readdedElements(inquiry: Inquiry): Suspect[] {
  return quotedSequences(inquiry).flatMap(({ change, path, before, after }): Suspect | [] => {
    if (after.kind !== "set" || change.action !== "update") return [];
    const kept = new Set(after.items.map(fingerprint));
    const removed = before.items.filter((item) => !kept.has(fingerprint(item))).slice(0, 50);
    const element = after.items
      .slice(0, 50)
      .find((item) => !isWhollyKnown(item) && removed.some((old) => differingFields(old, item).length === 0));
    if (!element || !isRecord(element)) return [];
    const name = nameOf({ address: change.address, path });
    const unknown = listing([...element.entries].flatMap(([field, value]) => (value.kind === "unknown" ? field : [])));
    return suspect(change.address, path, before, after, {
      title: `An element of ${name} is removed and added again`,
      summary: `${name} is a set, whose elements are known only by their whole value. The saved element holds ${unknown}, which the provider computes and the planned one does not have yet, so the two are not equal.`,
      advice: `Set ${unknown} in the configuration if it can be set, or put ${name} in ignore_changes. The provider can mend it by leaving computed fields out of the set's hash, or by making ${name} a list.`,
    });
  });
}

/** For `value-rewritten`: the plan itself says that two JSON texts differ only in white space, though not where. */
export const respacedJson: (inquiry: Inquiry) => Suspect[] = perInquiry(({ plan }) =>
  plan.resources.flatMap(({ address, respaced = [], replacePaths }) =>
    respaced.map((path): Suspect => {
      const name = nameOf({ address, path });
      const effect = replacePaths.some((forcing) => overlap(forcing, path))
        ? " That cannot be changed in place, so the resource is replaced."
        : "";
      const summary = `The state and the configuration hold the same JSON in ${name}, with other white space or another order of keys. The API keeps its own layout, and the provider compares the two as plain strings.${effect}`;
      const tell: Suspect["tell"] = () => ({
        title: `${name} of ${address} differs only in the layout of its JSON`,
        summary,
        advice: `Write ${name} with jsonencode(), which gives the compact form that most APIs return. If it comes from a file, check that file's line ends. The provider can mend it by comparing the parsed JSON, with a DiffSuppressFunc or a normalised JSON type.`,
        layer: "provider",
        shows: "plan",
        fixes: [],
        ...new Storyboard()
          .column("state", "In the state", [{ id: "value", text: "JSON in one layout", note: name }])
          .step("state", "In the state", `The state has ${name} as the API returned it.`)
          .column("now", "Configured", [
            { id: "value", text: "the same JSON in another", note: name, state: "changed" },
          ])
          .step("compared", "Compared", summary)
          .done(),
      });
      return { argument: { address, path }, tell };
    }),
  ),
);

/** For `server-default`: the report's code sets the argument, or its words put the removal down to order. */
export function seemsConfigured({ plan, said }: Inquiry, [top, ...below]: Suspect["argument"]["path"]): boolean {
  if (plan.readFrom !== "text" || !said) return false;
  if (below.some((step) => typeof step === "string")) return ABOUT_ORDER.test(said.text.slice(0, 200));
  return said.text.split("\n").some((line) => line.trim() === `${top} {`);
}

/** Whether the report says that the plan is the first after an import. */
export const followsImport: (inquiry: Inquiry) => boolean = perInquiry(
  ({ plan, said }) =>
    plan.readFrom === "text" && /\bimport(?:ed|ing)?\b(?!.*(?:pulumi|from ["']))/i.test(said?.text ?? ""),
);

const IMPORT_COMMAND = /\b(?:terraform|tofu) import\b|^import \{/m;

/** For `lost-on-apply`: the first plan after an import sets what the import did not read. */
export function notImported(inquiry: Inquiry): Suspect[] {
  const { plan, said } = inquiry;
  if (plan.readFrom !== "text" || !said) return [];
  const isAboutImport = IMPORT_COMMAND.test(said.text) || /^.*\bimport/i.test(said.text.trimStart());
  if (recurs(inquiry) && !isAboutImport) return [];
  return plan.resources
    .filter((change) => isEdit(change) && (followsImport(inquiry) || change.importId !== undefined))
    .flatMap((change) =>
      graphOf(inquiry)
        .differencesIn(change)
        .flatMap(({ difference }): Suspect | [] => {
          const { before, after, path } = difference;
          const forces = change.replacePaths.some((forcing) => overlap(forcing, path));
          const matters = forces || (change.replacePaths.length === 0 && !alike(before, after));
          if (!matters || !isEmpty(before) || !after || !isWhollyKnown(after) || String(path[0]).startsWith("tags"))
            return [];
          const name = placeName(difference);
          return suspect(change.address, path, undefined, after, {
            title: `The import leaves ${name} out of the state`,
            summary: `An import saves only what the provider reads from the API, and that did not include ${name}. Unless the object really lacks it, the plan sets a value that is there already.${forces ? " That cannot be changed in place, so the resource is replaced." : ""}`,
            advice: `Put ${path[0]} in ignore_changes. The provider can mend it by setting ${name} in its Read or its importer.`,
          });
        }),
    );
}

/** For `drift`: the report shows only what "has changed outside of Terraform", and no planned change. */
export function refreshedOnly({ plan, said }: Inquiry): Suspect[] {
  if (plan.readFrom !== "text" || !said || plan.resources.some(isPending)) return [];
  return (plan.drift ?? []).flatMap((change): Suspect | [] => {
    const real = differencesOf(change);
    const differences = real.length > 0 ? real : faintDifferences(change.before, change.after);
    const lead = differences.find((each) => !harmless(each)) ?? differences[0];
    if (change.action !== "update" || !lead) return [];
    const { address } = change;
    const names = listing([...new Set(differences.map(placeName))]);
    const how = harmless(lead);
    const told: Told = how
      ? {
          title: `The refresh of ${address} changes ${names} only in ${how}`,
          summary: `Nothing has really changed. The provider saved ${names} in one form at apply and reads another back, which differs only in ${how}. Terraform lists every difference that a refresh finds as a change made outside it.`,
          advice:
            "Run terraform apply -refresh-only to save what was read. The provider can mend it by saving the same form in Create, Update and Read.",
        }
      : {
          title: `The refresh finds that ${placeName(lead)} of ${address} has changed`,
          summary: `The note compares the state with what the provider reads now, and is no planned change. Either the service or another resource changed ${names} after the last apply, or the provider reads back something else than it saved.`,
          advice:
            "Run terraform apply -refresh-only to save what was read. ignore_changes does not hide the note. From Terraform 1.2 on, a plan shows it only where a planned change may depend on it.",
          layer: "cloud API",
        };
    const tell: Suspect["tell"] = () => {
      const board = new Storyboard();
      const side = (value: Value | undefined): string => (value ? board.text(value) : "nothing");
      const note = placeName(lead);
      board.column("state", "Last applied", [{ id: "value", text: side(lead.before), note }]);
      board.step("state", "Last applied", `The last apply saved ${side(lead.before)} for ${note}.`);
      board.column("found", "The refresh finds", [{ id: "value", text: side(lead.after), note, state: "changed" }]);
      board.step("refreshed", "Refreshed", told.summary);
      return { layer: "provider", ...told, shows: "plan", fixes: [], ...board.done() };
    };
    return { argument: { address, path: lead.path }, tell };
  });
}

/** What alone the two sides differ in, if they mean the same. */
function harmless(difference: Difference): string | undefined {
  if (difference.isFaint) return "being null or an empty or zero value";
  return difference.only === "order" ? "order" : spellingOf(difference);
}

/** For `turns-unknown`: an update that keeps coming back shows nothing but values that go from none to unknown. */
export function neverSaved(inquiry: Inquiry): Suspect[] {
  const { plan, trace } = inquiry;
  if (plan.readFrom !== "text" || trace || !recurs(inquiry)) return [];
  const pending = plan.resources.filter(isPending);
  // Anything that is created, replaced or read late may be where the unknown comes from.
  if (pending.some(({ action }) => action !== "update")) return [];
  return pending.flatMap((change): Suspect | [] => {
    const differences = differencesOf(change);
    const [lead] = differences;
    const isBare = differences.every(({ before, after }) => isEmpty(before) && after?.kind === "unknown");
    if (!lead?.after || !isBare || graphOf(inquiry).differencesIn(change).length > 0) return [];
    const names = listing(differences.map(placeName));
    return suspect(change.address, lead.path, undefined, lead.after, {
      title: `${placeName(lead)} of ${change.address} turns unknown in every plan`,
      summary: `The lines show nothing but ${names} going from no value to unknown. Either the provider computes that and never saves a value for it, so that each plan has it unknown again, or the real difference is in lines that are not shown, and this only comes with the update.`,
      advice: `Set ${placeName(lead)} in the configuration if it can be set, or put it in ignore_changes. The provider can mend it by saving a value, or an empty one, in Create and Read.`,
    });
  });
}
