import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { chromiumPath } from "./chromium-path.ts";

const INSTALLERS = [
  ...(process.getuid?.() === 0 && existsSync("/etc/debian_version")
    ? ["apt-get update -qq && apt-get install -y -qq chromium"]
    : []),
  "npx playwright install chromium --no-shell",
];

for (const command of INSTALLERS) {
  if (chromiumPath()) break;
  console.error(`No Chromium was found. Trying: ${command}`);
  spawnSync(command, { shell: true, stdio: "inherit" });
}

if (!existsSync(chromiumPath() ?? "")) {
  console.error(
    "The browser tests need Chromium, and it could not be found or installed.\n" +
      "Install it with your package manager (on Debian: sudo apt-get install chromium),\n" +
      "or set WHYPLAN_CHROMIUM to the path of a Chromium or Chrome program.",
  );
  process.exitCode = 1;
}
