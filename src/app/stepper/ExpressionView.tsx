import { useEffect, useRef, type ReactNode } from "react";
import type { Step, Story } from "../../core/light.ts";
import { inPlace } from "./in-place.ts";

interface Props {
  readonly story: Story;
  readonly step: Step;
}

/** The expression with the part in hand and its value in place, and what the loops around that part have bound. */
export function ExpressionView({ story: { expression, range }, step: { focus, bindings = [] } }: Props): ReactNode {
  const code = useRef<HTMLPreElement>(null);

  useEffect(() => {
    const view = code.current;
    const value = view?.querySelector<HTMLElement>(".in-place");
    if (view && value) view.scrollTop = value.offsetTop - view.clientHeight / 2;
  }, [focus]);

  if (!expression) return null;
  const { before, part, after } = inPlace(expression.source, range, focus?.range);
  return (
    <div className="expression">
      <pre ref={code} role="group" aria-label="The expression" tabIndex={0}>
        {before}
        {part && <mark>{part}</mark>}
        {part && focus?.value && <span className="in-place">⇒ {focus.value}</span>}
        {after}
      </pre>
      {bindings.length > 0 && (
        <ul className="plain code" aria-label="Bindings">
          {bindings.map(({ name, value }, index) => (
            <li key={index} title={value}>
              <b>{name}</b> = {value}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
