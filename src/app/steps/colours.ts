import type { Story } from "../../core/light.ts";
import { useElements, type Coloured } from "../store/elements.ts";
import { useResults } from "../store/results.ts";

/** The hues of the classes `hue-0` and up, far enough apart that neighbours differ for most eyes. */
export const HUES = [255, 65, 155, 350, 300, 200, 105, 25];

/** More colours than this are noise, and slow to draw. */
const MOST_FINDINGS = 50;

/** Colours the elements of a story, then those of the findings. An element keeps the first colour that it gets. */
export function colourElements(story: Story | undefined): void {
  const findings = useResults.getState().explained?.findings.slice(0, MOST_FINDINGS) ?? [];
  const colours = new Map<string, Coloured>();
  for (const { elements } of story ? [story, ...findings] : []) {
    elements.forEach(({ element, range }, index) => {
      if (!colours.has(element)) colours.set(element, { hue: index % HUES.length, range });
    });
  }
  useElements.setState({ colours, pointed: [] });
}
