import { useMemo } from "react";
import type { Diagnostic, Range } from "../../core/light.ts";
import { useElements } from "../store/elements.ts";
import { useResults, useStale } from "../store/results.ts";
import { stepIndex, useSteps } from "../store/steps.ts";
import { fileText, useScenario } from "../store/work.ts";

/** Something to show on a stretch of source. */
export type Mark = { readonly range: Range } & (
  | { readonly kind: "element"; readonly hue: number; readonly elements: readonly string[] }
  | { readonly kind: "step" }
  | { readonly kind: "focus"; readonly value: string }
  | { readonly kind: "conversion"; readonly label: string }
  | { readonly kind: "diagnostic"; readonly diagnostic: Diagnostic }
);

const MOST_OF_A_KIND = 500;
const NONE: readonly Mark[] = [];

/** Each group is undefined while its ranges are about an older text, and newer ones are on their way. */
export interface Marks {
  readonly diagnostics?: readonly Mark[];
  readonly explanation?: readonly Mark[];
}

export function useMarks(file: string): Marks {
  const text = fileText(useScenario(), file);
  const latest = useResults((results) => results.latest);
  const explained = useResults((results) => results.explained);
  const stale = useStale();
  const colours = useElements((state) => state.colours);
  const story = useSteps((state) => state.story);
  const step = useSteps((state) => state.story?.steps[stepIndex(state)]);
  const [planFits, storyFits] = [[latest], [explained, story]].map((results) =>
    results.every((result) => !result || fileText(result.scenario, file) === text),
  );

  const diagnostics = useMemo(() => {
    const all = (latest?.diagnostics ?? []).flatMap((diagnostic): Mark[] =>
      diagnostic.range ? [{ kind: "diagnostic", range: diagnostic.range, diagnostic }] : [],
    );
    return inFile(all, file);
  }, [latest, file]);

  const explanation = useMemo(() => {
    const places = new Map<string, Mark & { elements: string[] }>();
    for (const [element, { hue, range }] of colours) {
      if (range?.file !== file) continue;
      const key = `${range.start}-${range.end}`;
      if (!places.has(key)) places.set(key, { kind: "element", range, hue, elements: [] });
      places.get(key)!.elements.push(element);
    }
    const steps = (step?.ranges ?? []).map((range): Mark => ({ kind: "step", range }));
    if (step?.focus) steps.push({ kind: "focus", ...step.focus });
    const conversions = (explained?.conversions ?? []).map((conversion): Mark => ({
      kind: "conversion",
      ...conversion,
    }));
    return [[...places.values()], steps, conversions].flatMap((marks) => inFile(marks, file));
  }, [colours, step, explained, file]);

  return {
    diagnostics: planFits ? diagnostics : undefined,
    explanation: storyFits ? explanation : stale ? NONE : undefined,
  };
}

function inFile(marks: readonly Mark[], file: string): Mark[] {
  return marks.filter(({ range }) => range.file === file).slice(0, MOST_OF_A_KIND);
}

/** The tightest element at an offset, since a block's range holds those of its values. */
export function elementAt(marks: readonly Mark[], offset: number): (Mark & { kind: "element" }) | undefined {
  const size = ({ range }: Mark): number => range.end - range.start;
  const around = marks
    .filter((mark) => mark.kind === "element")
    .filter(({ range }) => range.start <= offset && offset < range.end);
  return around.toSorted((a, b) => size(a) - size(b))[0];
}

/** An element of many lines, such as a block, is coloured on its first line only. */
export function colouredPart(range: Range, text: string): Range {
  const lineEnd = text.indexOf("\n", range.start);
  return lineEnd === -1 || lineEnd >= range.end ? range : { ...range, end: lineEnd };
}
