import { createReadStream, statSync } from "node:fs";
import { LimitExceeded, LIMITS } from "../core/internal.ts";
import { Refusal } from "./refusal.ts";
import type { Terminal } from "./terminal.ts";

/** Stops at the limit on input, since a pipe may never end. */
export async function readStream(stream: AsyncIterable<Buffer>): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    const limit = (chunks[0] ?? chunk).subarray(0, 4096).includes('"format_version"') ? "realPlanSize" : "inputSize";
    if ((size += chunk.length) > LIMITS[limit].most) throw new LimitExceeded(limit);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString("utf8");
}

export function checkIsFile(path: string): void {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? true)
    throw new Refusal(`There is no file called ${path}.`);
}

/** The text of a file, or of standard input for `-`. */
export async function readText(path: string, terminal: Pick<Terminal, "readInput">): Promise<string> {
  if (path !== "-") checkIsFile(path);
  const text = await (path === "-" ? terminal.readInput() : readStream(createReadStream(path)));
  const name = path === "-" ? "The input" : path;
  if (text.startsWith("PK\x03\x04"))
    throw new Refusal(
      `${name} is a zip, as a saved plan is. For a plan, give the output of terraform show -json FILE.`,
    );
  if (text.includes("\0"))
    throw new Refusal(`${name} is not UTF-8 text. If it was saved as UTF-16 ("Unicode"), save it as UTF-8.`);
  return text;
}
