import MiniSearch from "minisearch";
import type { Lesson } from "./lesson.ts";

const STOP_WORDS = new Set(
  "a an and are as at be by do does error how i in is it its my of on or terraform that the this to was what when why with".split(
    " ",
  ),
);

/** A result is listed if it scores at least this share of the best one. */
const WEAKEST = 0.2;

/** Without its ending, so that "replaces", "replaced" and "replacement" meet. */
function stem(word: string): string | null {
  const lower = word.toLowerCase();
  return STOP_WORDS.has(lower) ? null : lower.replace(/(?<=.{4})(ements?|ing|ed|es|e|s)$/, "");
}

/** Finds lessons by a symptom in plain words, or by an error that is like one of theirs. The best comes first. */
export function lessonSearch(lessons: readonly Lesson[]): (query: string) => Lesson[] {
  const index = new MiniSearch({
    fields: ["title", "search", "errors", "symptom", "names", "explanation"],
    tokenize: (text) => text.match(/[\p{L}\p{N}]+/gu) ?? [],
    processTerm: stem,
    searchOptions: {
      boost: { search: 4, errors: 4, title: 3, symptom: 1.5, explanation: 0.5 },
      prefix: (term, position, terms) => position === terms.length - 1 && term.length > 1,
      fuzzy: (term) => (term.length > 7 ? 2 : term.length > 5 && 1),
    },
  });
  index.addAll(
    lessons.map(({ id: name, title, search, errors, symptom, explanation, finding, cause }, id) => ({
      id,
      title,
      search: search.join(" "),
      errors: errors.join(" "),
      symptom,
      names: [name, ...Object.values(finding ?? cause ?? {})].join(" "),
      explanation,
    })),
  );
  return (query) => {
    // A pasted log is as good as its beginning, and fuzzy search of all of it would hold up the page.
    const results = index.search(query.slice(0, 1000));
    return results.filter(({ score }) => score >= WEAKEST * results[0]!.score).map(({ id }) => lessons[id as number]!);
  };
}
