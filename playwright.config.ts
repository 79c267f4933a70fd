import { defineConfig } from "@playwright/test";
import { chromiumPath } from "./scripts/setup/chromium-path.ts";

// The tests serve the built site themselves: dist/site, or the folder in WHYPLAN_SITE. See e2e/browser/fixtures.ts.
export default defineConfig({
  testDir: "e2e/browser",
  testMatch: "*.spec.ts",
  fullyParallel: true,
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  timeout: 130_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 30_000,
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: {
      executablePath: chromiumPath(),
      args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
    },
  },
});
