import type { DOMAttributes } from "react";
import { point, useElements } from "../store/elements.ts";

interface ElementProps extends Pick<DOMAttributes<HTMLElement>, "onPointerEnter" | "onPointerLeave"> {
  readonly className?: string;
}

/** What gives something the colour of its element, and lights it when that is pointed at anywhere. */
export function useElementProps(keys: readonly string[]): ElementProps {
  const hue = useElements(({ colours }) => colours.get(keys[0] ?? "")?.hue);
  const lit = useElements(({ pointed }) => keys.some((key) => pointed.includes(key)));
  if (hue === undefined) return {};
  return {
    className: `element hue-${hue}${lit ? " lit" : ""}`,
    onPointerEnter: () => point(keys),
    onPointerLeave: () => point([]),
  };
}
