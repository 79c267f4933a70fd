import { filesOf, lineText, positionAt, type Diagnostic, type Line, type Scenario } from "../core/internal.ts";
import type { PrintedLine } from "./printout.ts";

const PLACE = /^[│ ]*on (.+?) line (\d+)[,:]/;
/** More errors than this are not read one by one. */
const MOST_PLACED = 500;
const TITLE_START = 40;

/**
 * Gives each error's place to the line that prints it, or to its title where the tool prints no place. An error in a
 * pasted plan has no range, so it leads to the start of the line that it names.
 */
export function withPlaces(
  lines: readonly Line[],
  diagnostics: readonly Diagnostic[],
  scenario: Scenario,
): readonly PrintedLine[] {
  if (diagnostics.length === 0) return lines;
  const files = filesOf(scenario);
  const waiting = diagnostics.slice(0, MOST_PLACED).flatMap(({ range, title }) => {
    const text = range && files.get(range.file);
    if (!range || text === undefined) return [];
    return { range, title: title.split("\n")[0]!.slice(0, TITLE_START), line: positionAt(text, range.start).line };
  });
  const take = (wanted: (error: (typeof waiting)[number]) => boolean): PrintedLine["place"] => {
    const index = waiting.findIndex(wanted);
    return index === -1 ? undefined : waiting.splice(index, 1)[0]!.range;
  };
  const printsPlaces = lines.some((line) => PLACE.test(lineText(line)));
  return lines.map((line) => {
    const text = lineText(line);
    const [, file = "", number] = PLACE.exec(text) ?? [];
    const place = printsPlaces
      ? number &&
        (take(({ range, line: at }) => range.file === file && at === Number(number)) ??
          lineStart(files.get(file), file, Number(number)))
      : take(({ title }) => text.includes(title));
    return place ? { ...line, place } : line;
  });
}

function lineStart(text: string | undefined, file: string, number: number): PrintedLine["place"] {
  const start = text?.split("\n", number - 1).reduce((sum, { length }) => sum + length + 1, 0);
  return start === undefined ? undefined : { file, start, end: start };
}
