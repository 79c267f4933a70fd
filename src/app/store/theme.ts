import { create } from "zustand";

export type Theme = "light" | "dark";

const system = matchMedia("(prefers-color-scheme: dark)");
let chosen: Theme | undefined;

export const useTheme = create<{ readonly theme: Theme }>(() => ({ theme: "light" }));

/** Anything but "light" and "dark" means the system's theme, which in a frame is the host's `color-scheme`. */
export function chooseTheme(choice: unknown): void {
  chosen = choice === "light" || choice === "dark" ? choice : undefined;
  const theme = chosen ?? (system.matches ? "dark" : "light");
  document.documentElement.dataset.theme = theme;
  useTheme.setState({ theme });
}

system.addEventListener("change", () => chooseTheme(chosen));
