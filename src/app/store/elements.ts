import { create } from "zustand";
import type { Range, Story } from "../../core/light.ts";
import { useResults } from "./results.ts";
import { useSteps } from "./steps.ts";

/** The hues of the classes `hue-0` and up, far enough apart that neighbours differ for most eyes. */
export const HUES = [255, 65, 155, 350, 300, 200, 105, 25];

/** More colours than this are noise, and slow to draw. */
const MOST_FINDINGS = 50;

export interface Coloured {
  readonly hue: number;
  readonly range?: Range;
}

interface ElementsState {
  /** By the element's key, which is the same in the source, the plan and the steps. */
  readonly colours: ReadonlyMap<string, Coloured>;
  /** One place in the source may make many elements. */
  readonly pointed: readonly string[];
}

export const useElements = create<ElementsState>(() => ({ colours: new Map(), pointed: [] }));

/** An element keeps the colour of the first story that has it. */
export function coloursOf(stories: readonly Pick<Story, "elements">[]): Map<string, Coloured> {
  const colours = new Map<string, Coloured>();
  for (const { elements } of stories) {
    elements.forEach(({ element, range }, index) => {
      if (!colours.has(element)) colours.set(element, { hue: index % HUES.length, range });
    });
  }
  return colours;
}

export function point(pointed: readonly string[]): void {
  if (String(pointed) !== String(useElements.getState().pointed)) useElements.setState({ pointed });
}

useSteps.subscribe(({ story }, before) => {
  if (story === before.story) return;
  const findings = useResults.getState().explained?.findings.slice(0, MOST_FINDINGS) ?? [];
  useElements.setState({ colours: coloursOf(story ? [story, ...findings] : []), pointed: [] });
});
