import { colouredPart, elementAt, type Mark } from "./marks.ts";

/** A run of source that looks the same throughout. */
export interface Piece {
  readonly start: number;
  readonly text: string;
  readonly classes: readonly string[];
  readonly elements?: readonly string[];
}

const SYNTAX =
  /(?<comment>(?:#|\/\/).*|\/\*[^]*?(?:\*\/|$(?![^])))|(?<string>"(?:[^"\\\n]|\\.)*"?)|(?<keyword>^[ \t]*[\w-]+(?=(?: +"[^"\n]*")* *\{)|\b(?:var|local|each|for|in|if|true|false|null|import|const|new)\b)/gm;

/** Cuts a text wherever its colouring or a mark begins or ends. The colouring is a sketch: Monaco has the real one. */
export function piecesOf(text: string, given: readonly Mark[]): Piece[] {
  const marks = given.map((mark) =>
    mark.kind === "element" ? { ...mark, range: colouredPart(mark.range, text) } : mark,
  );
  const tokens = Array.from(text.matchAll(SYNTAX), ({ index, 0: token, groups }) => ({
    start: index,
    end: index + token.length,
    name: Object.keys(groups!).find((name) => groups![name] !== undefined)!,
  }));
  const edges = [...tokens, ...marks.map(({ range }) => range)].flatMap(({ start, end }) => [start, end]);
  const cuts = [...new Set([0, ...edges])].filter((cut) => cut < text.length).toSorted((a, b) => a - b);
  let next = 0;
  return cuts.map((start, index) => {
    while (tokens[next] && tokens[next]!.end <= start) next++;
    const token = tokens[next];
    const here = marks.filter(({ range }) => range.start <= start && start < range.end);
    const classes: string[] = here.flatMap((mark) =>
      mark.kind === "step" ? "stepped" : mark.kind === "diagnostic" ? mark.diagnostic.severity : [],
    );
    if (token && token.start <= start) classes.push(token.name);
    return { start, text: text.slice(start, cuts[index + 1]), classes, elements: elementAt(here, start)?.elements };
  });
}
