import type { ReactNode } from "react";
import { useElementProps } from "./element.ts";

interface Props {
  readonly elements: readonly string[];
  readonly children: ReactNode;
}

export function ElementText({ elements, children }: Props): ReactNode {
  return <span {...useElementProps(elements)}>{children}</span>;
}
