import { create } from "zustand";
import type { Range } from "../../core/light.ts";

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

export function point(pointed: readonly string[]): void {
  if (String(pointed) !== String(useElements.getState().pointed)) useElements.setState({ pointed });
}
