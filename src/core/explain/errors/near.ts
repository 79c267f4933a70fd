import { nearName } from "../../config/index.ts";
import { isRecord, type Value } from "../../values/index.ts";

function plain(name: string): string {
  return name.toLowerCase().replaceAll(/[-_\s]/g, "");
}

/** One letter more, fewer or other, or two neighbours swapped. */
function isOneSlipApart(a: string, b: string): boolean {
  let start = 0;
  while (start < a.length && a[start] === b[start]) start++;
  const same = (skipA: number, skipB: number): boolean => a.slice(start + skipA) === b.slice(start + skipB);
  const swapped = a[start] === b[start + 1] && a[start + 1] === b[start] && same(2, 2);
  return a !== b && (same(1, 1) || same(1, 0) || same(0, 1) || swapped);
}

/**
 * A name that differs from the written one only by a slip of the finger, or in case and separators. Names that differ
 * in a digit or in a lone letter, such as `ipv4` and `ipv6` or `zone_a` and `zone_b`, are different names.
 */
export function misspeltAs(written: string, names: Iterable<string>): string | undefined {
  const stem = (name: string): string => name.replaceAll(/\d+|(?<![a-z])[a-z](?![a-z])/gi, "");
  return [...names].find(
    (name) =>
      name !== written &&
      (plain(name) === plain(written) ||
        (Math.min(name.length, written.length) >= 4 &&
          stem(name) !== stem(written) &&
          isOneSlipApart(plain(name), plain(written)))),
  );
}

/** Where a name is known to be wrong, a looser likeness will do: two slips, or the only name that it shortens or extends. */
export function meantAs(written: string, all: Iterable<string>): string | undefined {
  const names = [...all].slice(0, 500).filter((name) => name !== written);
  const slips =
    written.length > 4
      ? nearName(written, names)
      : names.find((name) => written.length > 2 && isOneSlipApart(name, written));
  const related = names.filter(
    (name) =>
      Math.min(name.length, written.length) >= 3 &&
      (name.startsWith(written) ||
        written.startsWith(name) ||
        name.endsWith(`_${written}`) ||
        written.endsWith(`_${name}`)),
  );
  return misspeltAs(written, names) ?? slips ?? (related.length === 1 ? related[0] : undefined);
}

export function namesIn(value: Value): string[] {
  return isRecord(value)
    ? [...value.entries.keys()]
    : value.type.kind === "object"
      ? [...value.type.attributes.keys()]
      : [];
}
