import { useState, type ReactNode } from "react";
import type { Link, Withholding } from "../../core/light.ts";
import { counted } from "../widgets/counted.ts";

/** More are counted, and can be found by their placeholders. */
const MOST_LISTED = 200;
const LONGEST_MARKED = 200_000;

export function WithheldList({ withheld, differences }: Withholding): ReactNode {
  return (
    <>
      {withheld.length > 0 && (
        <ul className="withheld" aria-label="Withheld" tabIndex={0}>
          {withheld.slice(0, MOST_LISTED).map(({ where, what }) => (
            <li key={`${where} ${what}`}>
              <span className="code">{where}</span> <span className="hint">{what}</span>
            </li>
          ))}
          {withheld.length > MOST_LISTED && <li>and {counted(withheld.length - MOST_LISTED, "other")}</li>}
        </ul>
      )}
      {differences.length > 0 && (
        <div className="callout" role="alert">
          <p>Without what was withheld, the plan is not the same.</p>
          <ul>
            {differences.map((difference) => (
              <li key={difference}>{difference}</li>
            ))}
          </ul>
        </div>
      )}
    </>
  );
}

/** All that a link holds, as texts to read. */
function partsOf({
  scenario: { files, reported, plan, ...settings },
  ...extras
}: Link): (readonly [name: string, text: string])[] {
  return [
    ...Object.entries(files),
    ...(reported === undefined ? [] : [["The report", reported] as const]),
    ...(plan === undefined ? [] : [["The real plan", plan] as const]),
    ["Everything else", JSON.stringify({ ...extras, ...settings }, undefined, 2)],
  ];
}

export function Outgoing({ link }: { readonly link: Link }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const [chosen, choose] = useState(0);
  const parts = isOpen ? partsOf(link) : [];
  const [name, text = ""] = parts[chosen] ?? parts[0] ?? [];
  const pieces = text.length > LONGEST_MARKED ? [text] : text.split(/(withheld-?\d+)/i);
  return (
    <details className="outgoing" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>See exactly what goes out</summary>
      <select aria-label="Part of the link" value={chosen} onChange={(event) => choose(Number(event.target.value))}>
        {parts.map(([label], index) => (
          <option key={index} value={index}>
            {label}
          </option>
        ))}
      </select>
      <pre className="code" role="region" aria-label={`What goes out of ${name}`} tabIndex={0}>
        {pieces.map((piece, index) => (index % 2 === 1 ? <mark key={index}>{piece}</mark> : piece))}
      </pre>
    </details>
  );
}
