import type { Comparer } from "../../base/index.ts";
import type { Resolved, Scope } from "../../evaluate/index.ts";
import { keyOf, type Traversal } from "../../syntax/index.ts";
import { partAt, withMarks } from "../../values/index.ts";

/** What each reference in a body gave, so that a later walk can tell if it would give the same. */
export type Reads = Map<Traversal, Resolved>;

/** The same scope, which notes in `reads` what it is asked. */
export function noting(scope: Scope, reads: Reads): Scope {
  const resolve = (traversal: Traversal): Resolved => {
    const resolved = scope.resolve(traversal);
    if (!reads.has(traversal)) reads.set(traversal, narrowed(resolved));
    return resolved;
  };
  return { host: scope.host, instance: scope.instance, providers: scope.providers, resolve };
}

export function readsTheSame(reads: Reads, scope: Scope, comparer: Comparer): boolean {
  for (const [traversal, earlier] of reads) {
    const { value, rest, address, diagnostics } = narrowed(scope.resolve(traversal));
    if (diagnostics || address !== earlier.address || rest.length !== earlier.rest.length) return false;
    if (!comparer.identical(earlier.value, value)) return false;
  }
  return true;
}

/** Whoever reads a resource's id is not touched by a change to its tags. */
function narrowed(resolved: Resolved): Resolved {
  const { value, rest, address, diagnostics } = resolved;
  const part = rest[0] && value.kind !== "set" ? partAt(value, keyOf(rest[0])) : undefined;
  return part ? narrowed({ value: withMarks(part, value.marks), rest: rest.slice(1), address, diagnostics }) : resolved;
}
