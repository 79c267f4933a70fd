import { byteLength, goQuote } from "../../base/index.ts";
import { isReplacement, type ResourceChange } from "../../plans/index.ts";
import type { Attribute, Block, NestedBlock, Nesting } from "../../schema/index.ts";
import type { Value } from "../../values/index.ts";
import {
  equalsAfter,
  identifies,
  noteForced,
  noteHidden,
  SENSITIVE,
  UNKNOWN,
  widest,
  writeSensitiveBody,
} from "../notes.ts";
import {
  byPosition,
  forcesReplacement,
  isEmptyString,
  isNull,
  keysOf,
  memberOf,
  NO_PATHS,
  withSides,
  type Pair,
} from "../pair.ts";
import { sideOf, type Sheet } from "../sheet.ts";
import { elementEdit, holdsSecret, isSecret, memberEdit, setRows, type Row } from "./compare.ts";
import { prepare } from "./prepare.ts";
import { printChange, printWhole, warnIfRemarked } from "./value.ts";

type Secrecy = Pick<Attribute, "sensitive" | "nested">;

/** Continues the first line of a resource with its body. */
export function printClassicResource(sheet: Sheet, change: ResourceChange): void {
  const [before, after] = [change.before, change.after].map((side) => prepare(side, change.schema));
  const forced = isReplacement(change.action) ? change.replacePaths : NO_PATHS;
  printBody(sheet.write("{"), 0, { before, after, forced }, change.schema);
}

/** False if the output is hidden as unchanged. */
export function printClassicOutput(sheet: Sheet, name: string, width: number, pair: Pair, sensitive: boolean): boolean {
  return printAttribute(sheet, 0, name, width, pair, { sensitive });
}

/** Everything after the opening brace. */
function printBody(sheet: Sheet, depth: number, pair: Pair, block: Block): void {
  const { set, hidden } = printAttributes(sheet, depth + 1, pair, block);
  noteHidden(sheet, depth + 1, hidden, "attribute");
  let hiddenBlocks = 0;
  let spaced = set > 0;
  for (const [name, nested] of block.blocks) {
    hiddenBlocks += printBlocks(sheet, depth + 1, name, memberOf(pair, name), nested, spaced);
    spaced = true;
  }
  if (hiddenBlocks > 0 && sheet.release.does("tidyBlockSpacing")) sheet.line();
  noteHidden(sheet, depth + 1, hiddenBlocks, "block");
  (spaced ? sheet.row(depth, "keep") : sheet).write("}");
}

/** An attribute's empty string counts as null, unless something in its block is marked as sensitive. */
function attributeOf(pair: Pair, name: string): Pair {
  const member = memberOf(pair, name);
  if (!isEmptyString(member.before) && !isEmptyString(member.after)) return member;
  const seen = (value: Value | undefined, holder: Value | undefined): Value | undefined =>
    isEmptyString(value) && !holdsSecret(holder) ? undefined : value;
  return withSides(member, seen(member.before, pair.before), seen(member.after, pair.after));
}

function printAttributes(sheet: Sheet, depth: number, pair: Pair, block: Block): { set: number; hidden: number } {
  const members = [...block.attributes]
    .map(([name, attribute]) => ({ name, attribute, member: attributeOf(pair, name) }))
    .filter(({ member }) => !isNull(member.before) || !isNull(member.after));
  const width = widest(members.map(({ name }) => name));
  let hidden = 0;
  for (const { name, attribute, member } of members) {
    if (!printAttribute(sheet, depth, name, width, member, attribute)) hidden++;
  }
  return { set: members.length, hidden };
}

/** False if it is hidden as unchanged. */
function printAttribute(
  sheet: Sheet,
  depth: number,
  name: string,
  width: number,
  pair: Pair,
  schema: Secrecy,
): boolean {
  const edit = memberEdit(pair);
  if (edit === "keep" && !identifies(name) && sheet.release.does("hidesUnchanged")) return false;
  warnIfRemarked(sheet, depth, { edit, pair }, "attribute value");
  sheet.row(depth, edit, pair).write(name + equalsAfter(width - byteLength(name)));
  if (schema.sensitive || (schema.nested && (isSecret(pair.before) || isSecret(pair.after)))) {
    sheet.value(SENSITIVE, pair, sideOf(edit));
    noteForced(sheet, forcesReplacement(pair) && sheet.release.does("sensitiveForcesReplacement"));
  } else if (schema.nested) printNestedAttribute(sheet, depth, { edit, pair }, schema.nested);
  else if (edit === "update" || edit === "delete") printChange(sheet, depth, pair);
  else {
    printWhole(sheet, depth, pair, edit);
    noteForced(sheet, forcesReplacement(pair));
  }
  return true;
}

function isForcedWithParent({ edit, pair }: Row): boolean {
  return edit !== "keep" && (forcesReplacement(pair) || (pair.parent !== undefined && forcesReplacement(pair.parent)));
}

function rowsOf(pair: Pair, nesting: Nesting): Row[] {
  if (nesting === "set") return setRows(pair);
  if (nesting === "single" || nesting === "group") return [{ edit: memberEdit(pair), pair }];
  const items = nesting === "list" ? byPosition(pair) : keysOf(pair).map((key) => memberOf(pair, key));
  return items.map((item) => ({ edit: elementEdit(item), pair: item }));
}

function labelOf({ pair }: Row): string {
  return goQuote(String(pair.afterStep));
}

/** Prints the blocks of one name, after a blank line if `spaced`, and returns how many it hid. */
function printBlocks(
  sheet: Sheet,
  depth: number,
  name: string,
  pair: Pair,
  nested: NestedBlock,
  spaced: boolean,
): number {
  if (isNull(pair.before) && isNull(pair.after)) return 0;
  if (isSecret(pair.before) || isSecret(pair.after)) {
    const edit = memberEdit(pair);
    warnIfRemarked(spaced ? sheet.line() : sheet, depth, { edit, pair }, "block");
    writeSensitiveBody(
      sheet.row(depth, edit, pair).write(`${name} `),
      depth,
      pair,
      edit !== "keep" && forcesReplacement(pair),
    );
    return 0;
  }
  const rows = rowsOf(pair, nested.nesting);
  const shown = rows.filter(({ edit }) => edit !== "keep" || !sheet.release.does("hidesUnchanged"));
  if (spaced && (shown.length > 0 || (rows.length > 0 && !sheet.release.does("tidyBlockSpacing")))) sheet.line();
  for (const row of shown) {
    sheet.row(depth, row.edit, row.pair).value(name, row.pair, sideOf(row.edit));
    noteForced(sheet.write(nested.nesting === "map" ? ` ${labelOf(row)} {` : " {"), isForcedWithParent(row));
    printBody(sheet, depth, row.pair, nested.block);
  }
  return rows.length - shown.length;
}

/** The layout of 1.3.5 and later, which stands in for that of the few earlier releases with nested attributes. */
function printNestedAttribute(
  sheet: Sheet,
  depth: number,
  row: Row,
  { nesting, block }: NonNullable<Attribute["nested"]>,
): void {
  const { pair } = row;
  const printObject = (at: number, object: Row, forced: boolean): void => {
    noteForced(sheet.value("{", object.pair, sideOf(object.edit)), forced);
    const { hidden } = printAttributes(sheet, at + 1, object.pair, block);
    noteHidden(sheet, at + 1, hidden, "attribute");
    sheet.row(at, "keep").write("}");
  };
  if (nesting === "single" || nesting === "group") printObject(depth, row, isForcedWithParent(row));
  else {
    const rows = rowsOf(pair, nesting);
    const shown = rows.filter(({ edit }) => edit !== "keep");
    noteForced(sheet.write(nesting === "map" ? "{" : "["), nesting === "list" && isForcedWithParent(row));
    for (const item of shown) {
      sheet.row(depth + 1, item.edit, item.pair).write(nesting === "map" ? `${labelOf(item)} = ` : "");
      printObject(depth + 1, item, nesting !== "list" && isForcedWithParent(row));
      sheet.write(",");
    }
    noteHidden(sheet, depth + 1, rows.length - shown.length, "element");
    sheet.row(depth, "keep").write(nesting === "map" ? "}" : "]");
  }
  if (pair.after?.kind === "unknown") sheet.write(" -> ", "update").value(UNKNOWN, pair, "after", "unknown");
  else if (isNull(pair.after)) sheet.write(" -> null", "muted");
}
