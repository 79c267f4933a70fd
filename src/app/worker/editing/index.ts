import type { Completions } from "./complete.ts";
import type { Description } from "./describe.ts";

/** `before` is the file's text up to the cursor. */
export async function complete(file: string, before: string): Promise<Completions> {
  return (await import("./complete.ts")).complete(file, before);
}

export async function describeAt(file: string, offset: number): Promise<Description | undefined> {
  return (await import("./describe.ts")).describeAt(file, offset);
}
