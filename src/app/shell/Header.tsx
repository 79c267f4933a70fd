import type { ReactNode } from "react";
import { ShareButtons } from "../share/ShareButtons.tsx";
import { openDialog } from "../store/view.ts";
import { ReplyButton } from "../triage/ReplyButton.tsx";
import { Pickers } from "./Pickers.tsx";
import { ThemeButton } from "./ThemeButton.tsx";

const PLACES = { lessons: "Lessons", report: "Paste a report", drafts: "Drafts" };

export function Header(): ReactNode {
  return (
    <header className="header">
      <h1 className="logo">
        <span>why</span>plan
      </h1>
      <div className="header-tools">
        <nav className="places" aria-label="Open">
          {Object.entries(PLACES).map(([dialog, label]) => (
            <button key={dialog} type="button" className="quiet" onClick={() => openDialog(dialog)}>
              {label}
            </button>
          ))}
        </nav>
        <Pickers />
        <button type="button" onClick={() => openDialog("compare")}>
          Compare versions
        </button>
        <ReplyButton />
      </div>
      <ThemeButton />
      <ShareButtons />
    </header>
  );
}
