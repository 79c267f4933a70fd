import type { Files, Range } from "../../base/index.ts";
import { stepText, type Finding, type FindingKind } from "../../explain/index.ts";
import { parseFile } from "../../syntax/index.ts";
import { addressOf, NOT_SHOWN } from "../repair/draft.ts";
import { ADDED } from "../repair/required.ts";

/** These follow from the provider and its schema, whatever value the argument is given. */
const WHATEVER_THE_VALUE: ReadonlySet<FindingKind> = new Set(["lost-on-apply", "set-not-indexable"]);

/** Gives the test of whether a finding may be there only because of something that a repair added to these files. */
export function repairTest(files: Files): (finding: Finding) => boolean {
  const added = [...files].flatMap(([path, text]) =>
    path.endsWith(NOT_SHOWN) ? parseFile(path, text).tree.blocks : [],
  );
  const resources = added.filter(({ type }) => type === "resource" || type === "data").map(addressOf);
  const variables = added.filter(({ type }) => type === "variable").map(addressOf);
  const isAdded = (range: Range | undefined): boolean =>
    range !== undefined && (range.file.endsWith(NOT_SHOWN) || restOfLine(files, range).endsWith(ADDED));

  return ({ kind, range, steps, elements }) => {
    if (isAdded(range) || WHATEVER_THE_VALUE.has(kind)) return isAdded(range);
    const told = steps.map(stepText).join("\n");
    return (
      steps.some(({ ranges }) => ranges.some(isAdded)) ||
      elements.some(
        ({ element, range: written }) =>
          isAdded(written) || variables.some((address) => element.includes(`|${address}|`)),
      ) ||
      resources.some((address) => told.includes(address))
    );
  };
}

function restOfLine(files: Files, { file, end }: Range): string {
  return /.*/.exec(files.get(file)?.slice(end, end + 200) ?? "")![0];
}
