import { readFile } from "node:fs/promises";
import { load, openSession } from "./index.ts";

export const loader = async (path) =>
  JSON.parse(await readFile(new URL(`../../../public/schemas/${path}`, import.meta.url), "utf8"));

/** A session for the text of main.tf, or for files by path. */
export async function sessionFor(files, rest = {}, options = {}) {
  const scenario = { files: typeof files === "string" ? { "main.tf": files } : files, ...rest };
  return openSession(scenario, await load(scenario, loader), options);
}
