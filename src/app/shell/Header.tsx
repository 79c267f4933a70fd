import type { ReactNode } from "react";
import { openDialog, type DialogName } from "../store/view.ts";
import { useLate } from "./late.ts";

const PLACES: readonly (readonly [DialogName, string])[] = [
  ["lessons", "Lessons"],
  ["report", "Paste a report"],
  ["drafts", "Drafts"],
];

export function Header(): ReactNode {
  const late = useLate();
  return (
    <header className="header">
      <h1 className="logo">
        <span>why</span>plan
      </h1>
      <div className="header-tools">
        <nav className="places" aria-label="Open">
          {PLACES.map(([dialog, label]) => (
            <button key={dialog} type="button" className="quiet" onClick={() => openDialog(dialog)}>
              {label}
            </button>
          ))}
        </nav>
        {late && <late.HistoryButtons />}
        {late && <late.PlanTools />}
      </div>
      {late && <late.ThemeButton />}
      {late && <late.ShareButtons />}
    </header>
  );
}
