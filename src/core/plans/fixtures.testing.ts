import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** What real Terraform printed for an everyday change: `mixed/plan.json`, `mixed/plan.txt`. Its secrets are made up. */
export const realPlan = (path) => readFileSync(fileURLToPath(new URL(`fixtures/${path}`, import.meta.url)), "utf8");

/** The configuration that a real plan was made from, without its state. */
export function folderOf(name) {
  const folder = fileURLToPath(new URL(`fixtures/${name}/config`, import.meta.url));
  const paths = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  const files = paths.filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(
    files.map((path) => [path.replaceAll("\\", "/"), readFileSync(join(folder, path), "utf8")]),
  );
}
