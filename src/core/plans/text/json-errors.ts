import { unquoted } from "./printed.ts";

// The diagnostics of `terraform plan -json` and `validate -json`. A report seldom has one whole, so they are not parsed.

const DIAGNOSTIC = /"severity": ?"error",/;
const FIELD = /"(\w+)": ?("(?:[^"\\\n]|\\.)*")/g;
/** The lines that have an error's own words in them, which would be read a second time. */
const WORDS = /"(?:@message|summary|detail)": ?"/;
const MOST_READ = 5000;

/** The same lines, with each diagnostic in JSON put after them as Terraform prints it for people. */
export function withJsonErrors(lines: readonly string[]): readonly string[] {
  if (!lines.some((line) => DIAGNOSTIC.test(line))) return lines;
  const [, ...diagnostics] = lines.join("\n").split(DIAGNOSTIC, 100);
  return [...lines.map((line) => (WORDS.test(line) ? "" : line)), ...diagnostics.flatMap(printed)];
}

function printed(json: string): string[] {
  const fields = [...json.slice(0, MOST_READ).matchAll(FIELD)];
  const all = (key: string): string[] => fields.flatMap(([, name, text]) => (name === key ? unquoted(text!) : []));
  const first = (key: string, line: (text: string) => string): string[] => all(key).slice(0, 1).map(line);
  const [[context], names] = [all("context"), all("traversal")];
  return [
    ...first("summary", (title) => `Error: ${title}`),
    ...first("address", (address) => `  with ${address},`),
    ...first("filename", (file) => `  on ${file} line 1${context ? `, in ${context}` : ""}:`),
    ...first("code", (code) => code.replaceAll(/^/gm, "  1: ")),
    ...all("statement").map((statement, index) => `    │ ${names[index]} ${statement}`),
    "",
    ...all("detail").slice(0, 1),
    "╵",
  ].flatMap((text) => text.split("\n"));
}
