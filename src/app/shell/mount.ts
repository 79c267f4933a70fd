import type { ReactNode } from "react";
import { createRoot } from "react-dom/client";
import { startPlanning } from "../store/results.ts";
import { useWork } from "../store/work.ts";
import { keepFocus } from "./keep-focus.ts";

/** Call it before any work is opened. */
export function mount(page: ReactNode): void {
  startPlanning();
  keepFocus();
  useWork.subscribe(({ work: { title } }) => (document.title = title ? `${title} · whyplan` : "whyplan"));
  createRoot(document.getElementById("root")!).render(page);
}
