import type { Said } from "../../inquiry.ts";

// The report's configuration is often too broken or too partial to simulate. Its lines still tell how a thing is declared.

/** A top-level block of the report's code, as text. */
export interface ShownBlock {
  readonly address: string;
  /** The lines after its header. */
  readonly lines: readonly string[];
  /** Its closing brace is shown, so what it lacks is really absent. */
  readonly isWhole: boolean;
}

const HEADER =
  /^`?(\s{0,40})(?:(resource|data) +"([\w-]+)" +"([\w-]+)"|(module|variable|output) +"([\w-]+)"|locals) *\{/;
const MOST_LINES = 1000;

/** A block ends at a brace that is indented as its header is, or else at the next header or fence. */
export function blocksIn(said: Said | undefined): ShownBlock[] {
  const blocks: { address: string; lines: string[]; isWhole: boolean }[] = [];
  let closing: string | undefined;
  for (const line of said?.code.split("\n", MOST_LINES) ?? []) {
    const [header, indent, mode, type, name, keyword, label] = HEADER.exec(line) ?? [];
    if (header) {
      const labels = mode ? [mode === "data" && mode, type, name] : [keyword?.replace("variable", "var"), label];
      const isWhole = line.endsWith("}");
      blocks.push({ address: labels.filter(Boolean).join(".") || "locals", lines: [], isWhole });
      closing = isWhole ? undefined : `${indent}}`;
    } else if (line === closing || line.includes("```")) {
      if (line === closing) blocks.at(-1)!.isWhole = true;
      closing = undefined;
    } else if (closing) blocks.at(-1)!.lines.push(line);
  }
  return blocks;
}

/** The block at an address, whatever module and instance the address names. */
export function blockAt(blocks: readonly ShownBlock[], address: string = ""): ShownBlock | undefined {
  const local = address.replaceAll(/\[[^\]]*\]|\.\*/g, "").replace(/^(?:module\.[\w-]+\.)+(?=[\w-]+\.)/, "");
  return blocks.find((block) => block.address === local);
}

/** The first line of one of a block's own arguments, without a comment. It may hold a secret, so it is never quoted. */
export function argumentOf(block: ShownBlock | undefined, name: string): string | undefined {
  const indent = block?.lines.find((line) => line.trim() !== "")?.search(/\S/);
  const line = block?.lines.find((each) => each.search(/\S/) === indent && each.split("=", 1)[0]!.trim() === name);
  return line
    ?.slice(line.indexOf("=") + 1)
    .replace(/\s#.*/, "")
    .trim();
}

/** The variables, locals, outputs and resources that an expression names. Text in quotes is passed over. */
export function referencesIn(expression: string): string[] {
  const code = expression.slice(0, 2000).replaceAll(/"(?:[^"\\$]|\\.|\$(?!\{))*"/g, '""');
  const reference =
    /(?<![\w.-])(?:(?:var|local)\.[\w-]+|(?:module|data)\.[\w-]+\.[\w-]+|[a-z\d]+_\w+\.(?!value\b|key\b)[\w-]+)/g;
  const insideStrings = code.replaceAll(/(?<=")[^"${}]*(?=\$\{)|(?<=\})[^"${}]*(?=")/g, "");
  return [...new Set(insideStrings.match(reference))];
}
