import { isRecord, isWhollyKnown, type Value } from "../../../values/index.ts";
import { differencesBetween, differencesOf, placeName } from "../../causes/differences.ts";
import { BOOKKEEPING } from "../../causes/spelling.ts";
import { Storyboard } from "../../draw/storyboard.ts";
import { listing } from "../../draw/words.ts";
import type { FindingKind, Layer, Suspect } from "../../finding.ts";
import { isInReport, perInquiry, type Inquiry } from "../../inquiry.ts";
import { differingFields, editedSequences, fingerprint, matchUp, type EditedSequence } from "../../read/compare.ts";
import { rule as listOrderDiff } from "../../rules/list-order-diff.ts";
import { UNKNOWN_BLOCKS_ADVICE, unknownItem } from "../../stories/unknown.ts";
import { nameOf } from "../../stories/untold.ts";
import { isAboutOrdering, isAboutUnknownValues, isNamedIn } from "../said.ts";
import { writtenIn } from "./clues.ts";
import { deferredReads } from "./reads.ts";
import { refreshedOnly } from "./refreshed.ts";

/** Mechanisms that the few lines of a report show too little of for their own rules, so that its words count too. */
export function inExcerpts(inquiry: Inquiry): Suspect[] {
  if (!isInReport(inquiry)) return [];
  const as = (kind: FindingKind, found: readonly Suspect[]): Suspect[] => found.map((each) => ({ ...each, kind }));
  return [
    ...as("always-changes", readAgain(inquiry)),
    ...as("list-order-diff", tradedPlaces(inquiry)),
    ...as("drift", refreshedOnly(inquiry)),
    ...as("deferred-read", deferredReads(inquiry)),
    ...as("turns-unknown", unknownOnUpdate(inquiry)),
    ...as("unknown-dynamic-block", unknownBlocks(inquiry)),
  ];
}

function quotedSequences({ plan }: Inquiry): EditedSequence[] {
  return plan.resources.flatMap(editedSequences).filter(({ secret }) => !secret);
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

/** A field's value turns up in another element of the same list, and the list's own rule does not find that. */
export const tradedPlaces: (inquiry: Inquiry) => Suspect[] = perInquiry((inquiry) => {
  const found = listOrderDiff.detect!(inquiry);
  const known = new Set(found.map(({ argument }) => `${argument.address} ${argument.path[0]}`));
  const isAboutInserting =
    !inquiry.said?.recurs && /\b(?:add|insert|remov|delet|prepend)/i.test(inquiry.said?.edits ?? "");
  const isAboutOrder = isAboutOrdering(inquiry.said?.headline ?? "");
  return quotedSequences(inquiry).flatMap(({ change, path, before, after }): Suspect | [] => {
    const key = `${change.address} ${path[0]}`;
    if (known.has(key) || after.kind === "set") return [];
    const name = nameOf({ address: change.address, path });
    const kept = matchUp(before.items.map(fingerprint), after.items.map(fingerprint)).filter(
      (place) => place !== undefined,
    );
    if (kept.some((place, index) => place < (kept[index - 1] ?? 0))) {
      known.add(key);
      const real = before.items.length + after.items.length - 2 * kept.length;
      return suspect(change.address, path, before, after, {
        title: `${real < kept.length ? "Most" : "Part"} of the difference in ${name} is its order`,
        summary: `Of the elements that are shown, only ${real} really ${real === 1 ? "comes or goes" : "come or go"}. The rest stand in another order than the state has, most often because the API returns them in its own, and a list is compared index by index.`,
        advice: `Write ${name} in the order that the state has. The provider can mend it by comparing without order.`,
      });
    }
    if (before.items.length !== after.items.length) return [];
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
    // An element that is edited keeps most of its fields.
    const isOther = new Set(edits.map(({ field }) => field)).size >= 3;
    if (!moved && !isOther && !(isAboutOrder && edits.length > 0)) return [];
    known.add(key);
    const evidence = moved
      ? `One element of ${name} gets the ${moved.field} that another one gives up`
      : isOther
        ? `An element of ${name} has field after field rewritten, as if it were another one`
        : `The report's title speaks of order, and the plan rewrites an element of ${name} in place`;
    if (isAboutInserting)
      return suspect(change.address, path, before, after, {
        title: `The elements of ${name} seem to move to other positions`,
        summary: `${evidence}. A list is compared index by index, so when an element is put in or taken out, each later one is held against its neighbour, and shows as edited.`,
        advice: `Add and remove at the end of ${name}, where its order allows that. The provider can mend it by making it a set or a map.`,
      });
    return suspect(change.address, path, before, after, {
      title: `The elements of ${name} seem to be in another order`,
      summary: `${evidence}. A list is compared index by index, so an element that only stands elsewhere, as when the API returns them in its own order, shows as edited. The plan is not shown in full, so there may be real edits too.`,
      advice: `Write ${name} in the order that the state has. If the API has no order for it, the provider can mend it by making it a set, or by sorting what it reads into the configured order.`,
    });
  });
});

/** Terraform 0.13 and 0.14 list a data source that was read while planning, if its result is not the one in the state. */
function readAgain({ plan }: Inquiry): Suspect[] {
  return plan.resources.flatMap(({ address, action, before, after, cut, isAbridged }): Suspect | [] => {
    const differences = action === "read" && isWhollyKnown(after) ? differencesBetween(before, after, []) : [];
    const lead = differences.find((each) => each.before && each.after);
    // Where lines are missing, an argument that was edited looks the same, and the unknown results may be among them.
    if (!lead || ((cut || isAbridged) && !BOOKKEEPING.test(String(lead.path[0])))) return [];
    const name = placeName(lead);
    return suspect(address, lead.path, lead.before, lead.after!, {
      title: `${address} returns another ${name} than it did before`,
      summary: `Nothing in its result is unknown, so it has been read, whatever the heading says. It is listed because ${name} is not what the last read gave. If that is new on each read, as the current time or a token is, every plan shows it.`,
      advice: `Later releases of Terraform do not list such a read. The provider can mend it by giving the same ${name} each time.`,
    });
  });
}

/** The report is about the values that turn unknown beside a real edit, and not about that edit. */
function unknownOnUpdate({ plan, said }: Inquiry): Suspect[] {
  const isAboutUnknowns = isAboutUnknownValues(said!);
  return plan.resources.flatMap((change): Suspect | [] => {
    const all = change.action === "update" && !said!.recurs ? differencesOf(change) : [];
    const unknown = all.filter(({ after }) => after?.kind === "unknown");
    const real = all.find((each) => !unknown.includes(each));
    const lead =
      unknown.find(({ path }) => isNamedIn(said!.headline, String(path.at(-1)))) ??
      (isAboutUnknowns ? unknown[0] : undefined);
    // What the configuration sets is unknown because of what it refers to.
    if (!lead || !real || writtenIn(said!.code, change.instance, [String(lead.path[0])])) return [];
    const names = listing([...new Set([lead, ...unknown].map(placeName))]);
    return suspect(change.address, lead.path, lead.before, lead.after!, {
      title: `Any update of ${change.address} makes its computed attributes unknown`,
      summary: `The real change is to ${placeName(real)}. Once there is an update at all, the provider plans what it computes as unknown, in place of keeping the state's value: here ${names}. That does not mean that they will change. One that the configuration sets is unknown because of what it refers to.`,
      advice: "The provider can mend it with UseStateForUnknown on each attribute that an update leaves alone.",
    });
  });
}

/** Providers leave their own blocks unknown in the same way, so in plan text it takes a dynamic block of that name. */
function unknownBlocks({ plan, said }: Inquiry): Suspect[] {
  const dynamic = new Set(Array.from(said!.code.matchAll(/\bdynamic\s+["“`]?([\w-]+)/g), ([, name]) => name));
  return plan.resources.flatMap(({ address, unknownBlocks: paths = [] }) =>
    paths
      .filter((path) => dynamic.has(String(path.at(-1))))
      .map((path): Suspect => {
        const argument = { address, path };
        const name = nameOf(argument);
        const tell: Suspect["tell"] = () => ({
          title: `The ${name} blocks are not known until apply`,
          summary: `The plan prints ${name} as unknown as a whole. That is what a dynamic block with an unknown for_each leaves, and the report has such a block. If its for_each is known, it is the provider that plans ${name} as unknown.`,
          advice: UNKNOWN_BLOCKS_ADVICE,
          layer: "configuration",
          shows: "plan",
          fixes: [],
          ...new Storyboard()
            .column("for_each", "for_each", [unknownItem("for_each", "length unknown")])
            .step(
              "for_each",
              "for_each",
              `If the for_each of a dynamic "${name}" block is unknown, Terraform cannot tell how many blocks there will be.`,
            )
            .column("blocks", `${name} blocks`, [unknownItem(name)])
            .step(
              "unknown",
              "All unknown",
              `It makes the whole ${name} collection unknown, blocks written beside the dynamic one included. They appear during apply.`,
            )
            .done(),
        });
        return { argument, tell };
      }),
  );
}
