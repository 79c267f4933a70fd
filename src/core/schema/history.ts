import type { Path } from "../base/index.ts";
import { valueToJson } from "../values/index.ts";
import { isNestedBlock, memberAt, type Member, type SchemaMode } from "./block.ts";
import type { TypeName } from "./files.ts";
import { inSpans, parseTypeKey, type ChangesFile, type NamesFile } from "./format.ts";
import { byNearness } from "./nearest.ts";
import type { Schemas } from "./schemas.ts";

/** A run of harvested releases in which a member looks the same. */
export interface Era {
  readonly first: string;
  readonly last: string;
  /** As it is in `last`; absent where the type or the member does not exist. */
  readonly member?: Member;
  /** Such as `set of string, optional, forces replacement`, or `absent`. */
  readonly summary: string;
}

/** `list`, `set`, `map`, `string`, `single` and so on. */
export function shapeOf(member: Member): string {
  return isNestedBlock(member) ? member.nesting : member.type.kind;
}

/** What a person needs to know of a member, in a few words. */
export function describeMember(member: Member): string {
  const replaces = member.forcesReplacement ? "forces replacement" : member.replacesIf && "may force replacement";
  return [
    describeShape(member),
    describeUse(member),
    member.default && `default ${valueToJson(member.default)}`,
    replaces,
  ]
    .filter(Boolean)
    .join(", ");
}

function describeShape(member: Member): string {
  if (isNestedBlock(member))
    return member.nesting === "single" || member.nesting === "group" ? "block" : `${member.nesting} of blocks`;
  return "element" in member.type ? `${member.type.kind} of ${member.type.element.kind}` : member.type.kind;
}

function describeUse(member: Member): string {
  if (member.required || member.minItems) return "required";
  if (!member.computed) return "optional";
  return isNestedBlock(member) || member.optional ? "optional and computed" : "computed";
}

/** A member across all harvested releases, oldest first. Eras end where `describe` changes: pass `shapeOf` to see list against set only. */
export function historyOf(schemas: Schemas, name: TypeName, path: Path, describe = describeMember): Era[] {
  const eras: Era[] = [];
  for (const release of schemas.releases(name.provider)) {
    const block = schemas.harvested(name, release)?.block;
    const member = block && memberAt(block, path);
    const summary = member ? describe(member) : "absent";
    const first = eras.at(-1)?.summary === summary ? eras.pop()!.first : release;
    eras.push({ first, last: release, member, summary });
  }
  return eras;
}

/** The types of the nearest harvested release, from the provider's `namesFile`. `releases` is `Schemas.releases`. */
export function typeNames(file: NamesFile, releases: readonly string[], release: string, mode: SchemaMode): string[] {
  const position = nearestPosition(releases, release);
  return Object.entries(file).flatMap(([key, spans]) => {
    const name = parseTypeKey(key);
    return name.mode === mode && inSpans(spans, position) ? [name.type] : [];
  });
}

export interface ShapeChange {
  readonly mode: SchemaMode;
  readonly type: string;
  /** Member names, joined by dots. */
  readonly path: string;
  readonly from: "list" | "set";
  readonly to: "list" | "set";
}

/** What is a list in one release and a set in the other, from the provider's `changesFile`. Each word of `search` must occur in `type.path`. */
export function shapeChanges(
  file: ChangesFile,
  releases: readonly string[],
  from: string,
  to: string,
  search = "",
): ShapeChange[] {
  const [before, after] = [nearestPosition(releases, from), nearestPosition(releases, to)];
  const words = search.toLowerCase().split(/\s+/);
  return file.flatMap(([key, path, list, set]): ShapeChange[] => {
    if (!words.every((word) => `${key}.${path}`.includes(word))) return [];
    if (inSpans(list, before) && inSpans(set, after)) return [{ ...parseTypeKey(key), path, from: "list", to: "set" }];
    return inSpans(set, before) && inSpans(list, after)
      ? [{ ...parseTypeKey(key), path, from: "set", to: "list" }]
      : [];
  });
}

function nearestPosition(releases: readonly string[], wanted: string): number {
  return releases.indexOf(byNearness(releases, wanted)[0] ?? wanted);
}
