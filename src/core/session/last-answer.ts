import type { Files } from "../base/index.ts";
import type { Release } from "../releases/index.ts";

/** Loading and planning one scenario ask the same of its files in turn, so the last answer is kept. */
export function keepingLastAnswer<Answer>(
  ask: (files: Files, release: Release) => Answer,
): (files: Files, release: Release) => Answer {
  let last: { readonly files: Files; readonly release: string; readonly answer: Answer } | undefined;
  return (files, release) => {
    if (last?.release !== release.id || !sameFiles(last.files, files))
      last = { files, release: release.id, answer: ask(files, release) };
    return last.answer;
  };
}

function sameFiles(a: Files, b: Files): boolean {
  return a.size === b.size && [...a].every(([path, text]) => b.get(path) === text);
}
