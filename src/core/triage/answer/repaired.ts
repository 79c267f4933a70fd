import { textAt, type Diagnostic, type Files, type Range } from "../../base/index.ts";
import { stepText, type Finding, type FindingKind } from "../../explain/index.ts";
import { parseFile, type Block } from "../../syntax/index.ts";
import { addressOf, NOT_SHOWN } from "../repair/assembly.ts";
import { ADDED } from "../repair/required.ts";

/** These follow from the provider and its schema, whatever value the argument is given. */
const WHATEVER_THE_VALUE: ReadonlySet<FindingKind> = new Set(["lost-on-apply", "set-not-indexable"]);

/** Gives the test of whether a finding may be there only because of something that a repair added to these files. */
export function repairTest(files: Files): (finding: Finding) => boolean {
  const added = addedBlocks(files);
  const resources = added.filter(({ type }) => type === "resource" || type === "data").map(addressOf);
  const variables = added.filter(({ type }) => type === "variable").map(addressOf);
  const isAdded = (range: Range | undefined): boolean => isMadeUp(files, range);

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

/** Gives the same test for an error: it lies in what was added, or its expression refers to that. */
export function repairedErrorTest(files: Files): (error: Diagnostic) => boolean {
  const added = new Set(
    addedBlocks(files).flatMap((block) =>
      block.type === "locals" ? block.body.attributes.map(({ name }) => `local.${name}`) : addressOf(block),
    ),
  );
  const refersToAdded = (range: Range): boolean => {
    const lineStart = (files.get(range.file) ?? "").lastIndexOf("\n", range.start) + 1;
    const references = textAt(files, { ...range, start: lineStart }).match(/(?:data\.)?[\w-]+\.[\w-]+/g);
    return references?.some((address) => added.has(address)) ?? false;
  };
  return ({ range, operands }) =>
    isMadeUp(files, range) || isMadeUp(files, operands?.origin) || (!!range && refersToAdded(range));
}

function addedBlocks(files: Files): Block[] {
  return [...files].flatMap(([path, text]) => (path.endsWith(NOT_SHOWN) ? parseFile(path, text).tree.blocks : []));
}

export function isMadeUp(files: Files, range: Range | undefined): boolean {
  return range !== undefined && (range.file.endsWith(NOT_SHOWN) || restOfLine(files, range).endsWith(ADDED));
}

function restOfLine(files: Files, { file, end }: Range): string {
  return /.*/.exec(files.get(file)?.slice(end, end + 200) ?? "")![0];
}
