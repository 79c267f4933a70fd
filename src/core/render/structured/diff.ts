import { forcesReplacement, isNull, type Edit, type Pair } from "../pair.ts";

/**
 * From 1.4, Terraform prints a plan from its JSON form. It first compares the two sides into a tree, in which a part
 * is changed only if something in it is; so a resource that is updated can have nothing to show.
 */
export type Diff = Shape & {
  readonly edit: Edit;
  readonly pair: Pair;
  readonly forced: boolean;
};

export type Shape =
  | { readonly kind: "scalar" | "string" }
  /** `nested` marks a nested attribute type, whose layout differs a little from that of a plain value. */
  | { readonly kind: "list" | "set"; readonly items: readonly Diff[]; readonly nested?: boolean }
  | { readonly kind: "map" | "object"; readonly entries: readonly KeyedDiff[]; readonly nested?: boolean }
  | { readonly kind: "block"; readonly attributes: readonly KeyedDiff[]; readonly groups: readonly BlockGroup[] }
  | { readonly kind: "unknown"; readonly old?: Diff }
  | { readonly kind: "retyped"; readonly old: Diff; readonly next: Diff }
  | ({ readonly kind: "sensitive"; readonly inner: Edit; readonly isBlock: boolean } & Sensitivity)
  | { readonly kind: "write-only" };

export interface KeyedDiff {
  readonly key: string;
  readonly diff: Diff;
}

export interface Sensitivity {
  readonly wasSensitive: boolean;
  readonly isSensitive: boolean;
}

/** The nested blocks of one name. The key of each is its label, or empty. */
export interface BlockGroup {
  readonly name: string;
  readonly blocks: readonly KeyedDiff[];
  readonly forced: boolean;
}

export function diffOf(pair: Pair, edit: Edit, shape: Shape): Diff {
  return { edit, pair, forced: forcesReplacement(pair), ...shape };
}

/** The diff of a value without parts. Most diffs are of this kind, so it avoids the spread in `diffOf`. */
export function leafOf(pair: Pair, edit: Edit, kind: "scalar" | "string" | "unknown"): Diff {
  return { edit, pair, forced: forcesReplacement(pair), kind };
}

/** The JSON plan, from which Terraform prints, leaves an unknown out just as it does a null. */
function lacksAfter({ after }: Pair): boolean {
  return isNull(after) || after?.kind === "unknown";
}

/** The edit of a collection, object or block, before its parts are looked at. */
function ownEdit(pair: Pair): Edit {
  if (isNull(pair.before)) return lacksAfter(pair) ? "keep" : "create";
  return lacksAfter(pair) ? "delete" : "keep";
}

/** A collection counts as created or deleted only if every changed part is too. Otherwise it is updated. */
export function joinEdits(whole: Edit, part: Edit): Edit {
  return part === "keep" || part === whole ? whole : "update";
}

export function editOf(pair: Pair, parts: readonly Diff[]): Edit {
  return parts.reduce((edit, part) => joinEdits(edit, part.edit), ownEdit(pair));
}

export function diffsOf(entries: readonly KeyedDiff[]): Diff[] {
  return entries.map(({ diff }) => diff);
}
