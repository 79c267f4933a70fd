/** Any other function around a literal is only the one in which the schema is written. */
const HELPER = /^(Hash|RequiresReplace)|Suppress|Func$/;

/**
 * A Go symbol as a person would name the function: `verify.SuppressEquivalentJSONDiffs`. A function literal has no name,
 * but one that a helper made is called after it: `EmptyOrDefaultStringSuppress()`.
 */
export function shortName(symbol: string): string | undefined {
  const local = symbol
    .replaceAll(/\[.*\]/g, "")
    .split("/")
    .at(-1)!;
  const parts = local.split(".").filter((part) => !/^(func)?\d+$/.test(part));
  if (parts.join(".") === local) return local;
  const maker = parts.at(-1)!;
  return HELPER.test(maker) ? `${maker}()` : undefined;
}
