/** A line that opens or closes a block of code in Markdown. */
export const FENCE = /^\s*(?:```+|~~~+)(?<info>[^`]*)$/;

/** A line with the insides of its strings blanked out, interpolations included, and all else in its place. */
export function withoutStrings(line: string): string {
  let result = "";
  for (let at = 0; at < line.length; at++) {
    if (!isQuote(line[at]!)) continue;
    const end = endOfString(line, at);
    result += line.slice(result.length, at + 1) + " ".repeat(end - at - 1);
    at = end;
  }
  return result + line.slice(result.length);
}

function isQuote(character: string): boolean {
  return character === '"' || character === "“" || character === "”";
}

/** Where the string that opens at `start` has its closing quote, or else the end of the line. */
function endOfString(line: string, start: number): number {
  const open = ['"'];
  for (let at = start + 1; at < line.length; at++) {
    const character = line[at]!;
    const inText = open.at(-1) === '"';
    if (inText ? isQuote(character) : character === "}") open.pop();
    else if (isQuote(character)) open.push('"');
    else if (character === "{" && (!inText || "$%".includes(line[at - 1]!))) open.push("{");
    else if (inText && character === "\\") at++;
    if (open.length === 0) return at;
  }
  return line.length;
}
