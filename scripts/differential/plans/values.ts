import type { Genes } from "./genes.ts";

export interface ValueOptions {
  readonly genes: Genes;
  /** An expression for a string that is unknown after the edit. */
  readonly unknown: string;
  readonly sensitive: boolean;
}

const STRINGS = [
  '"a"',
  '"b"',
  '""',
  '"two words"',
  '"10"',
  '"é\\"\\t"',
  '"one\\ntwo\\nthree\\n"',
  '"one\\n2\\nthree"',
  "jsonencode({ a = 1, b = [1, 2] })",
  'jsonencode({ a = 1, b = [2], c = { d = "e" } })',
  '"[1,  2]"',
  '"[1, 2]"',
];
const NUMBERS = ["0", "1", "80", "8080", "-2.5", "12345678901234567890"];
const KEYS = ["a", "b", "id", "name", "tags", "long_name", "x y"];
const LEAVES = ["string", "string", "number", "bool"] as const;
const KINDS = [...LEAVES, "list", "set", "map", "object", "object", "tuple"] as const;

/** An expression of a random type. `place` names the value, and `typePlace` its type, which elements share. */
export function valueAt(options: ValueOptions, place: string, typePlace: string = place, depth: number = 0): string {
  const { genes } = options;
  const kind = genes.pick(`${typePlace} kind`, depth < 3 ? KINDS : LEAVES, 0.05);
  const text = ofKind(kind, options, place, typePlace, depth);
  if (genes.chance(`${place} null`, 0.05)) return `(true ? null : ${text})`;
  return options.sensitive && genes.chance(`${place} sensitive`, 0.05) ? `sensitive(${text})` : text;
}

function ofKind(
  kind: (typeof KINDS)[number],
  options: ValueOptions,
  place: string,
  typePlace: string,
  depth: number,
): string {
  const { genes } = options;
  const element = (key: string): string => valueAt(options, `${place}/${key}`, `${typePlace}/*`, depth + 1);
  const member = (key: string): string => valueAt(options, `${place}/${key}`, `${typePlace}/${key}`, depth + 1);
  const braces = (keys: string[], part: typeof element): string =>
    `{ ${keys.map((key) => `"${key}" = ${part(key)}`).join(", ")} }`;
  switch (kind) {
    case "string":
      return genes.edited && genes.chance(`${place} unknown`, 0.08)
        ? options.unknown
        : genes.pick(`${place} text`, STRINGS);
    case "number":
      return genes.pick(`${place} number`, NUMBERS);
    case "bool":
      return genes.pick(`${place} bool`, ["true", "false"]);
    case "list":
    case "set":
      return `to${kind}([${genes
        .some(`${place} keys`, KEYS, depth > 0 && place !== typePlace ? 1 : 0)
        .map(element)
        .join(", ")}])`;
    case "map":
      return `tomap(${braces(genes.some(`${place} keys`, KEYS, place === typePlace ? 0 : 1), element)})`;
    case "tuple":
      return `[${genes.some(`${typePlace} members`, KEYS).map(member).join(", ")}]`;
    case "object":
      return braces(genes.some(`${typePlace} members`, KEYS), member);
  }
}
