import { withStorage } from "../drafts/local-storage.ts";
import { chooseTheme, type Theme } from "../store/theme.ts";

const KEY = "whyplan.theme";

export function restoreTheme(): void {
  chooseTheme(withStorage((storage) => storage.getItem(KEY)));
}

/** Choosing the system's own theme is the way back to following the system. */
export function saveTheme(theme: Theme): void {
  const choice = matchMedia(`(prefers-color-scheme: ${theme})`).matches ? "system" : theme;
  chooseTheme(choice);
  withStorage((storage) => storage.setItem(KEY, choice));
}
