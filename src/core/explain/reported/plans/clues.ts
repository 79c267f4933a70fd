import type { ResourceChange } from "../../../plans/index.ts";
import type { InstanceAddress } from "../../../state/index.ts";
import { isSensitive, partAt } from "../../../values/index.ts";
import { partIn, scalarText, type Difference } from "../../causes/differences.ts";
import type { DifferenceNode } from "../../causes/node.ts";
import { perInquiry, type Inquiry, type Said } from "../../inquiry.ts";
import { alike, isEmpty } from "../../read/compare.ts";
import { isNamedIn, saidIn } from "../said.ts";

/** What a difference does, whatever its cause. */
export type Shape = "sets" | "removes" | "changes" | "unknown" | "secret";

/** All that a report shows about one difference. */
export interface Clues extends Pick<Said, "recurs" | "upgraded" | "imported" | "outside" | "ineffective"> {
  readonly change: ResourceChange;
  readonly difference: Difference;
  readonly said: Said;
  readonly shape: Shape;
  /** The attribute's own name. */
  readonly name: string;
  /** Its expression in the report's code. Null if the resource is shown whole without it, and undefined if nothing tells. */
  readonly written: string | null | undefined;
  /** The reporter tells of an edit to this attribute. */
  readonly edited: boolean;
  /** The report shows the resource's code twice, and only the later version has it. */
  readonly added: boolean;
  /** Terraform's note on the refresh shows that the old value is new to the state. */
  readonly refreshed: boolean;
  /** The plan puts off the read of a data source until apply. */
  readonly deferred: boolean;
}

const NOTHING_SAID = saidIn([]);
const byAddress = (changes: readonly ResourceChange[] = []): Map<string, ResourceChange> =>
  new Map(changes.map((change) => [change.address, change]));
const earlierIn = perInquiry(({ applied, plan }) => ({
  applied: byAddress(applied?.resources),
  drift: byAddress(plan.drift),
  deferred: plan.resources.some(({ action }) => action === "read"),
}));

/** A plan that stands earlier in the report, and was applied, had the same value here. */
export function wasApplied({ address, after }: ResourceChange, { path }: Difference, inquiry: Inquiry): boolean {
  const earlier = earlierIn(inquiry).applied.get(address);
  return !!earlier && alike(partAt(earlier.after, path[0]!), partAt(after, path[0]!));
}

export function cluesFor(change: ResourceChange, difference: Difference, inquiry: Inquiry): Clues {
  const { said = NOTHING_SAID } = inquiry;
  const names = [...difference.path, ...(difference.inside ?? [])].filter((step) => typeof step === "string");
  const drift = earlierIn(inquiry).drift.get(change.address);
  const value = scalarText(difference.after ?? difference.before) ?? "";
  const shape = shapeOf(difference);
  // Where the plan does not set it, the later version is more likely a workaround.
  const added = shape === "sets" ? addedIn(said.code, change.instance, names) : undefined;
  return {
    ...said,
    change,
    difference,
    said,
    deferred: earlierIn(inquiry).deferred,
    shape,
    name: names.at(-1)!,
    written: added ?? writtenIn(said.code, change.instance, names),
    added: added !== undefined,
    recurs: said.recurs || wasApplied(change, difference, inquiry),
    imported: said.imported || change.importId !== undefined,
    edited:
      names.some((name) => isNamedIn(said.edits, name)) ||
      (value.length > 3 && /\d/.test(value) && said.edits.includes(value)),
    refreshed: !!drift && !alike(partIn(drift.before, difference), partIn(drift.after, difference)),
  };
}

function shapeOf({ before, after }: Difference): Shape {
  if (after?.kind === "unknown") return "unknown";
  if (before && (!after || (isEmpty(after) && after.kind !== "bool" && after.kind !== "number"))) return "removes";
  if (isEmpty(before)) return "sets";
  return isSensitive(before!) || isSensitive(after!) ? "secret" : "changes";
}

const MOST_CODE = 50_000;

/** Reads the text and not a tree, since the code in a report seldom parses. */
export function writtenIn(
  whole: string,
  { type, name: label }: InstanceAddress,
  names: readonly string[],
): Clues["written"] {
  const code = whole.slice(Math.max(0, whole.lastIndexOf("\n", whole.indexOf(`"${type}" "${label}"`))));
  const block = new RegExp(
    String.raw`^( *)resource "${type.replaceAll(/[^\w-]/g, "")}" .*\{\n((?:(?!\1\}|\x60{3}).*\n)*)(\1\})?`,
    "m",
  ).exec(code.slice(0, MOST_CODE));
  // What `terraform state show` prints looks the same, and has an id.
  if (/^ *id += /m.test(block?.[2] ?? "")) return undefined;
  const body = block?.[2] ?? code.slice(0, MOST_CODE);
  const expressionOf = (name: string): string | undefined => {
    const key = name.slice(0, 200).replaceAll(/\W/g, ".");
    const found = new RegExp(String.raw`(?:^|\x60)[ \t{]*(?:dynamic )?"?${key}"?[ \t]*(?:=[ \t]*(.*)|\{)`, "m").exec(
      body,
    );
    return found ? (found[1] ?? "{") : undefined;
  };
  const own = expressionOf(names.at(-1)!);
  if (own !== undefined) return own.startsWith("null") ? null : own;
  // An expression further out, such as a variable that holds a map, may supply it.
  const isOpen = names.some((name) => !/^(?:[[{]\s*)*$/.test(expressionOf(name) ?? ""));
  return block?.[3] && !isOpen && !/^\W*\.\.|…|snip/m.test(body) ? null : undefined;
}

/** The expression of an argument that the first version of a resource's code lacks, and the last one has. */
export function addedIn(code: string, instance: InstanceAddress, names: readonly string[]): string | undefined {
  const last = code.lastIndexOf(`resource "${instance.type}" "${instance.name}"`);
  if (last < 0 || writtenIn(code, instance, names) !== null) return undefined;
  return writtenIn(code.slice(code.lastIndexOf("\n", last) + 1), instance, names) ?? undefined;
}

/** "The next plan" is said of one that follows an edit too. */
function isUnedited({ recurs, edited, added, said }: Clues): boolean {
  return recurs && !edited && !added && said.edits === "";
}

/** The words are only matched, so this says what the report speaks of, and not what happened. */
export function occasionOf(clues: Clues): string {
  const { imported, upgraded } = clues;
  const words = imported
    ? "speaks of an import"
    : upgraded
      ? "speaks of a change of release"
      : isUnedited(clues) && "tells of no edit";
  return words ? ` The report ${words}.` : "";
}

export function nodeOf(change: ResourceChange, difference: Difference): DifferenceNode {
  return { change, difference, from: [], to: [] };
}
