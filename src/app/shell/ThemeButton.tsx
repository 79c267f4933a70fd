import type { ReactNode } from "react";
import { useTheme } from "../store/theme.ts";
import { saveTheme } from "./saved-theme.ts";

export function ThemeButton(): ReactNode {
  const other = useTheme(({ theme }) => (theme === "dark" ? "light" : "dark"));
  return (
    <button
      type="button"
      className="quiet icon"
      aria-label={`Use the ${other} theme`}
      title={`Use the ${other} theme`}
      onClick={() => saveTheme(other)}
    >
      <svg width="16" height="16" viewBox="0 0 16 16" aria-hidden>
        <circle cx="8" cy="8" r="6.5" fill="none" stroke="currentColor" strokeWidth="1.5" />
        <path d="M8 1.5a6.5 6.5 0 0 1 0 13z" fill="currentColor" />
      </svg>
    </button>
  );
}
