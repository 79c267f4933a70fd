import { chromium } from "@playwright/test";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome.exe"];

/** The browser named by WHYPLAN_CHROMIUM, else one on PATH, else Playwright's own; undefined if there is none. */
export function chromiumPath(): string | undefined {
  const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  return process.env.WHYPLAN_CHROMIUM || [...onPath, chromium.executablePath()].find((path) => existsSync(path));
}
