import { readFileSync } from "node:fs";

/** `== name` starts a case and `-- path` a file other than main.tf. A last line that ends in `\` has no line break. */
export function readCases(url: URL): Map<string, Map<string, string>> {
  const [, ...parts] = readFileSync(url, "utf8").split(/^== (.*)\n/m);
  const cases = new Map<string, Map<string, string>>();
  for (let at = 0; at < parts.length; at += 2) {
    const pieces = ["main.tf", ...parts[at + 1]!.split(/^-- (.*)\n/m)];
    const files = new Map<string, string>();
    for (let file = 0; file < pieces.length; file += 2)
      files.set(pieces[file]!, pieces[file + 1]!.replace(/\\\n$/, ""));
    cases.set(parts[at]!, files);
  }
  return cases;
}
