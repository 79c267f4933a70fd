import type { Attribute } from "../syntax/index.ts";
import type { Content } from "./content.ts";
import type { Loading } from "./loading.ts";

/** `count`, `for_each` and OpenTofu's `enabled` rule each other out. */
export function checkRepetition(loading: Loading, content: Content, enabled?: Attribute): void {
  const set = [content.attributes.get("count"), enabled, content.attributes.get("for_each")].flatMap(
    (one) => one ?? [],
  );
  if (set.length < 2) return;
  const names = set.map(({ name }) => `"${name}"`);
  const listed = names.length === 2 ? names.join(" and ") : `${names[0]}, ${names[1]}, and ${names[2]}`;
  const [first] = set.toSorted((a, b) => a.nameRange.start - b.nameRange.start);
  const { nameRange } = loading.release.does("enabledArgument") ? first! : set.at(-1)!;
  loading.error(`Invalid combination of ${listed}`, "A block takes only one of these.", nameRange);
}
