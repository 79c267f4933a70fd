import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { cacheFolder } from "../src/harvest/conda.ts";

/** A folder outside the project for a script's own heavy packages. It is kept, so a second run installs nothing. */
export function outsideFolder(name: string): string {
  const folder = cacheFolder("whyplan", name);
  mkdirSync(folder, { recursive: true });
  return folder;
}

export function writeFiles(folder: string, files: Readonly<Record<string, string>>): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

/** Gives the program's output, which is shown only if it fails. */
export function runIn(folder: string, program: string, ...args: string[]): string {
  return execFileSync(program, args, { cwd: folder, encoding: "utf8", stdio: "pipe", maxBuffer: 1e8 });
}

export function install(folder: string, packages: readonly string[]): void {
  runIn(folder, "npm", "install", "--prefix", ".", "--no-audit", "--no-fund", "--prefer-offline", ...packages);
}
