import { readFileSync, statSync } from "node:fs";
import { LimitExceeded, LIMITS } from "../core/internal.ts";
import { Refusal } from "./refusal.ts";

export function checkedText(name: string, text: string): string {
  if (text.includes("\0"))
    throw new Refusal(`${name} is not UTF-8 text. If it was saved as UTF-16 ("Unicode"), save it as UTF-8.`);
  return text;
}

export function readText(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats || stats.isDirectory()) throw new Refusal(`There is no file called ${path}.`);
  if (stats.size > LIMITS.inputSize.most) throw new LimitExceeded("inputSize");
  return readFileSync(path, "utf8");
}
