import { isSequence, isWhollyKnown, sameValue, valueToJson, type Value } from "../../values/index.ts";
import type { Action, ActionReason, OutputChange, ResourceChange } from "../plan.ts";
import { ADDRESS } from "./address.ts";
import { BodyReader, HEREDOC, MARK_WARNING, MEMBER, SIGNED, SKIPPED } from "./body.ts";
import { printedChange, type Found } from "./change.ts";
import { FENCE, withoutStrings } from "./line.ts";
import { NOTHING, printedRecord, unquoted, type Sides } from "./printed.ts";

// The plan layout of Terraform 0.12 and later.

const HEADING = new RegExp(
  String.raw`^[\s\x60*]*(?<hash>\\?#\s*)?(?<address>${ADDRESS})[\x60*]*(?: \(deposed object (?<deposed>\w+)\))? (?<verb>(?:will (?:be|no longer)|must be|is tainted|has (?:changed|been|moved))\b.*)`,
  "u",
);
const OPENING =
  /^[\s`]*(?<sign>-\/\+|\+\/-|<=|[-+~!*•.±∓])?\s*(?<mode>resource|data) "(?<type>[\w-]+)" "(?<name>[^"]+)"\s+\{/;
const BEYOND = /^\s*(?:Plan: |Changes to Outputs|Error: |Warning: |[─-]{20})/;

const SIGNS = new Map<string, Action>([
  ["+", "create"],
  ["-", "delete"],
  ["~", "update"],
  ["!", "update"],
  ["<=", "read"],
  ["-/+", "delete-then-create"],
  ["+/-", "create-then-delete"],
]);

const VERBS: readonly (readonly [RegExp, Action])[] = [
  [/^will (?:no longer be managed|be removed from)/, "forget"],
  [/^will be created/, "create"],
  [/^(?:will be destroyed|has been deleted)/, "delete"],
  [/^(?:will be updated|has changed|has been changed)/, "update"],
  [/^will be read/, "read"],
  [/^(?:(?:will|must) be replaced|is tainted)/, "delete-then-create"],
  [/^(?:has moved to|will be imported)/, "no-op"],
];

const REASONS: readonly (readonly [RegExp, ActionReason])[] = [
  [/out of range for count/, "delete_because_count_index"],
  [/not in for_each map/, "delete_because_each_key"],
  [/was moved to .*, which is not in configuration/, "delete_because_no_move_target"],
  [/\(because module\..* is not in configuration/, "delete_because_no_module"],
  [/is not in configuration/, "delete_because_no_resource_config"],
  [/\(because resource (?:uses|does not use)/, "delete_because_wrong_repetition"],
  [/depends on a resource or a module/, "read_because_dependency_pending"],
  [/config refers to values not yet known/, "read_because_config_unknown"],
  [/reloaded to verify a check block/, "read_because_check_nested"],
  [/is tainted/, "replace_because_tainted"],
  [/changes in replace_triggered_by/, "replace_by_triggers"],
  [/, as requested/, "replace_by_request"],
  [/must be replaced/, "replace_because_cannot_update"],
];

export interface NestedChange {
  readonly change: ResourceChange;
  /** It tells what the refresh found, not what Terraform will do. */
  readonly isDrift: boolean;
}

/** The change whose heading, or whose first line if the heading is lost, is at `start`. */
export function readNestedChange(lines: readonly string[], start: number): Found<NestedChange> | undefined {
  const heading = HEADING.exec(lines[start]!)?.groups;
  let at = heading ? start + 1 : start;
  while (heading && at < lines.length && /^\s*(?:\\?#? ?\(.*\)$|# Warning: this will|$)/.test(lines[at]!)) at++;
  const opening = OPENING.exec(lines[at] ?? "")?.groups;
  const remarks = lines.slice(start, at).join("\n");
  // A sentence may begin with an address too.
  if (!opening && !heading?.hash && !(heading && /^\s*(?:#? ?\(|$)/.test(lines[start + 1] ?? "") && at > start + 2))
    return undefined;
  const stated = VERBS.find(([words]) => words.test(heading?.verb ?? ""))?.[1] ?? SIGNS.get(opening?.sign ?? "");
  if (!stated && !(opening && holdsPlanLines(lines, at))) return undefined;

  const bodyEnd = heading && !opening ? endOfPlanLines(lines, at) : undefined;
  const reader = new BodyReader(lines, opening ? at + 1 : at, (next) =>
    bodyEnd === undefined ? isBeyond(lines, next) : next >= bodyEnd,
  );
  const { members } = reader.members([]);
  const shown = opening?.mode === "data" ? "read" : actionShown(members, reader);
  const action = opening?.sign === "+/-" ? "create-then-delete" : (stated ?? shown);
  const movedTo = new RegExp(`has moved to (${ADDRESS})`, "u").exec(remarks)?.[1];
  const imported = /\(imported from (".*")\)|will be imported/.exec(remarks);
  const change = changeOf(members, reader, {
    address:
      movedTo ?? heading?.address ?? `${opening!.mode === "data" ? "data." : ""}${opening!.type}.${opening!.name}`,
    action,
    reason: REASONS.find(([words]) => words.test(remarks))?.[1],
    movedFrom: movedTo
      ? heading!.address
      : /(?:\(moved from (.*)\)|because (.*) was moved to)/.exec(remarks)?.findLast(Boolean),
    importId: imported ? (imported[1] ? unquoted(imported[1]) : textOf(members.get("id")?.before)) : undefined,
    deposed: heading?.deposed,
    cut: cutIn(members, reader, opening !== undefined),
  });
  return { found: { change, isDrift: /^has (?:changed|been)/.test(heading?.verb ?? "") }, end: reader.at };
}

function textOf(value: Value | undefined): string {
  return value?.kind === "string" ? value.value : "";
}

type Heading = Pick<ResourceChange, "address" | "action" | "reason" | "movedFrom" | "importId" | "deposed" | "cut">;

/** Lines without the resource's opening brace have no closing one either. */
function cutIn(
  members: ReadonlyMap<string, Sides>,
  { unclosed, isLastMarked }: BodyReader,
  isOpened: boolean,
): ResourceChange["cut"] {
  return unclosed > (isOpened ? 0 : 1)
    ? { after: [...members.keys()].at(-1) ?? "", isOpen: unclosed > 1, isMarked: isLastMarked }
    : undefined;
}

function changeOf(members: ReadonlyMap<string, Sides>, reader: BodyReader, heading: Heading): ResourceChange {
  const { replacePaths, unknownBlocks, hidden, respaced, readded, unlined, valueless, unfinished } = reader;
  return printedChange({
    ...heading,
    ...printedRecord("object", members),
    replacePaths,
    unknownBlocks,
    hidden,
    respaced,
    readded,
    unlined,
    valueless,
    isAbridged: reader.isAbridged || undefined,
    unfinished,
  });
}

/** Whether a line cannot be part of the resource above it, which has then lost its end. */
function isBeyond(lines: readonly string[], at: number): boolean {
  const line = lines[at]!;
  if (MARK_WARNING.test(line)) return false;
  if (/^ {6,}[-+~ ] [\w"]/.test(line) && !line.includes("resource ") && !line.includes("data ")) return false;
  return HEADING.test(line) || OPENING.test(line) || FENCE.test(line) || BEYOND.test(line) || isProse(line);
}

function isProse(line: string): boolean {
  return /^(?:#{2,} |\*\*|[A-Z][\w'’]*[,:]? (?:[^\s={}]+ ){2}[^={}]*$)/.test(line);
}

/** What only a plan prints. A diff of a configuration has signs too, but none of these. */
const OF_A_PLAN =
  /^\s*[~!] +[\w"{[]|\S -> \S|\(known after apply\)|\(sensitive value\)|# (?:forces re|whitespace changes)|unchanged \w+ hidden\)/;

/** Without its strings, and without a comment that a person wrote. Either may hold an arrow. */
function bare(line: string): string {
  return withoutStrings(line).replace(/ (?:#(?! forces re| whitespace changes| \()|\/\/).*/, "");
}

function holdsPlanLines(lines: readonly string[], opening: number): boolean {
  for (let at = opening + 1; at < lines.length && !isBeyond(lines, at); at++) {
    const line = bare(lines[at]!);
    if (/^\s*[-+~!] /.test(line) && OF_A_PLAN.test(line)) return true;
    // Markdown takes signs for bullets, and a copy from the page then has none.
    if (/ # whitespace changes$|\S -> \(known after apply\)/.test(line)) return true;
    if (line === "}") break;
  }
  return false;
}

/** The end, exclusive, of the lines from `start` on that could all be inside a resource in a plan. */
function endOfPlanLines(lines: readonly string[], start: number): number {
  let [end, heredoc]: [number, string | undefined] = [start, undefined];
  for (let at = start; at < lines.length && !FENCE.test(lines[at]!); at++) {
    const rest = SIGNED.exec(lines[at]!)!.groups!.rest!;
    if (rest === "") continue;
    if (heredoc) heredoc = rest.startsWith(heredoc) ? undefined : heredoc;
    else if (isBeyond(lines, at) || !isEntry(rest)) break;
    else heredoc = HEREDOC.exec(rest)?.groups!.end;
    end = at + 1;
  }
  return end;
}

function isEntry(text: string): boolean {
  return (
    MEMBER.test(text) ||
    SKIPPED.test(text) ||
    MARK_WARNING.test(text) ||
    /^(?:[{}[\]()"]|-?\d[\d.]*\b|(?:null|true|false),|jsonencode\()/.test(text)
  );
}

/**
 * Lines of a plan that are quoted without their resource. The change has an empty address. If the lines from `start`
 * on only look like it, as those of a diff do, nothing is found, and `end` says how many to pass over.
 */
export function readFragment(lines: readonly string[], start: number): Found<ResourceChange | undefined> | undefined {
  const { sign, rest } = SIGNED.exec(lines[start]!)!.groups!;
  if (!MEMBER.test(rest!) || !(sign || /^\S+\s*= .* (?:-> |# forces replacement)/.test(bare(rest!)))) return undefined;
  const end = Math.max(start + 1, endOfPlanLines(lines, start));
  if (!lines.slice(start, end).some((line) => OF_A_PLAN.test(bare(line))) && !isAnnounced(lines, start))
    return { found: undefined, end };
  let first = start;
  while (first > Math.max(0, start - 4) && MARK_WARNING.test(lines[first - 1]!)) first--;
  const reader = new BodyReader(lines, first, (at) => at >= end);
  const members = new Map<string, Sides>();
  let isTail = false;
  // The lines may begin inside a block, and go on after its closing brace.
  while (reader.at < end) {
    const { members: read } = reader.members([]);
    // In a block that began above these lines, an empty field goes only because the whole block does.
    const isInBlock =
      reader.tail.includes("->") || (reader.at < end && [...read.values()].every(({ after }) => !after));
    isTail ||= isInBlock;
    for (const [name, sides] of read) if (!isInBlock || sides.after || !isBlank(sides.before)) members.set(name, sides);
  }
  const isSame = ({ before, after }: Sides): boolean => !!before && !!after && sameValue(before, after);
  // Only a destroy removes an id along with all else, and these lines do not say of what.
  const isDestroy = members.has("id") && members.size > 2 && [...members.values()].every(({ after }) => !after);
  if (isDestroy || (isTail && [...members.values()].every(isSame))) return { found: undefined, end };
  const cut = cutIn(members, reader, false);
  return { found: changeOf(members, reader, { address: "", action: actionShown(members, reader), cut }), end };
}

function isBlank(value: Value | undefined): boolean {
  return !value || (isWhollyKnown(value) && /^(?:""|\[\]|\{\}|null|false|0)$/.test(valueToJson(value)));
}

/** The line opens a block of code that is no diff, and the sentence above it says that a plan shows it. */
function isAnnounced(lines: readonly string[], at: number): boolean {
  const [fence = "", sentence = ""] = lines
    .slice(Math.max(0, at - 4), at)
    .filter(Boolean)
    .toReversed();
  return FENCE.test(fence) && !/diff|ya?ml/.test(fence) && /\bplan\b.*:$/i.test(sentence.slice(-300));
}

function actionShown(members: ReadonlyMap<string, Sides>, { replacePaths }: BodyReader): Action {
  if (replacePaths.length > 0) return "delete-then-create";
  const isNew = ({ before }: Sides): boolean => !before || (isSequence(before) && before.items.length === 0);
  return members.get("id")?.after?.kind === "unknown" && [...members.values()].every(isNew) ? "create" : "update";
}

/** What stands under "Changes to Outputs:". */
export function readOutputChanges(lines: readonly string[], start: number): Found<OutputChange[]> | undefined {
  if (!/^\s*Changes to Outputs:/.test(lines[start]!)) return undefined;
  const end = endOfPlanLines(lines, start + 1);
  const { members } = new BodyReader(lines, start + 1, (at) => at >= end).members([]);
  const found = [...members].map(([name, { before, after }]): OutputChange => ({
    name,
    action: !before ? "create" : !after ? "delete" : "update",
    before: before ?? NOTHING,
    after: after ?? NOTHING,
  }));
  return { found, end };
}

const ARROW = /\b[a-z]\w{0,80} += (?:"[^"]{0,200}"|[\w.]+) -> (?:"[^"]*"|[\w.]*\w|\(known after apply\))/g;

/** Plan lines that a sentence quotes, in inline code or with their arrow, each as a line of its own. */
export function quotedPlanLines(line: string): string[] {
  if (!line.includes("`")) return line.includes(" -> ") ? (line.match(ARROW) ?? []) : [];
  return [...line.matchAll(/`+([^`]+)`+/g)].flatMap(([, code]) =>
    OF_A_PLAN.test(withoutStrings(code!)) ? [code!] : [],
  );
}
