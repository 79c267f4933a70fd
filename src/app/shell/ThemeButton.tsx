import type { ReactNode } from "react";
import { withStorage } from "../drafts/storage.ts";
import { chooseTheme, useTheme } from "../store/theme.ts";

const KEY = "whyplan.theme";

export function restoreTheme(): void {
  chooseTheme(withStorage((storage) => storage.getItem(KEY)));
}

export function ThemeButton(): ReactNode {
  const other = useTheme(({ theme }) => (theme === "dark" ? "light" : "dark"));

  // Choosing the system's own theme is the way back to following the system.
  function handleClick(): void {
    const choice = matchMedia(`(prefers-color-scheme: ${other})`).matches ? "system" : other;
    chooseTheme(choice);
    withStorage((storage) => storage.setItem(KEY, choice));
  }

  return (
    <button
      type="button"
      className="quiet icon"
      aria-label={`Use the ${other} theme`}
      title={`Use the ${other} theme`}
      onClick={handleClick}
    >
      <svg width="16" height="16" viewBox="0 0 16 16" aria-hidden>
        <circle cx="8" cy="8" r="6.5" fill="none" stroke="currentColor" strokeWidth="1.5" />
        <path d="M8 1.5a6.5 6.5 0 0 1 0 13z" fill="currentColor" />
      </svg>
    </button>
  );
}
