import type { ReactNode } from "react";
import { positionAt, type Range, type Scenario } from "../../core/light.ts";
import { revealRange } from "../store/view.ts";
import { fileText } from "../store/work.ts";

export function PlaceLink({ range, scenario }: { readonly range: Range; readonly scenario: Scenario }): ReactNode {
  const text = fileText(scenario, range.file);
  if (text === undefined) return null;
  return (
    <button type="button" className="link" onClick={() => revealRange(range, true)}>
      {range.file} line {positionAt(text, range.start).line}
    </button>
  );
}
