/** Underscores at either end stay. */
export function camelCase(name: string): string {
  return name.replaceAll(/(?<=[^_])_+([^_])/g, (_, letter: string) => letter.toUpperCase());
}

/** A name reduced to what its Terraform, TypeScript and Python spellings have in common. */
export function letters(name: string): string {
  return name.replaceAll("_", "").toLowerCase();
}

export function plural(name: string): string {
  if (/(?:alias|bus)$/i.test(name)) return `${name}es`;
  if (/(?:[^s]s|gress|data|criteria|information)$/i.test(name)) return name;
  if (/[^aeiou]y$/.test(name)) return `${name.slice(0, -1)}ies`;
  if (/index$/i.test(name)) return name.endsWith("Index") ? `${name}es` : `${name.slice(0, -2)}ices`;
  return /(?:ss|x|ch|sh)$/.test(name) ? `${name}es` : `${name}s`;
}
