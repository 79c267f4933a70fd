// Plain JavaScript, because it runs before anything is installed.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const read = (path) => JSON.parse(readFileSync(path, "utf8"));

function isInstalled([folder, { version, optional }]) {
  if (folder === "" || optional) return true;
  return existsSync(`${folder}/package.json`) && read(`${folder}/package.json`).version === version;
}

if (!Object.entries(read("package-lock.json").packages).every(isInstalled)) {
  console.error("Installing whyplan's dependencies.");
  execSync("npm ci --ignore-scripts --include=dev --no-audit --no-fund", { stdio: "inherit" });
}
