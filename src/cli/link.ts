import { findSecrets, linkUrl, load, PlanSession } from "../core/internal.ts";
import { baseUrl, type Call } from "./arguments.ts";
import { readInput } from "./input.ts";
import type { Terminal } from "./terminal.ts";

export async function link(call: Call, terminal: Terminal): Promise<number> {
  const base = baseUrl(call.flags);
  const { scenario } = await readInput(call, terminal);
  const pinned = new PlanSession(scenario, await load(scenario, terminal.loader), {
    missingVariables: "stand-in",
  }).pinned();
  for (const { file, line, looksLike } of findSecrets(pinned)) {
    terminal.err(
      `Warning: ${file} line ${line} holds what looks like ${looksLike}, and whoever has the link can read it.\n`,
    );
  }
  terminal.out(`${linkUrl(base, { scenario: pinned, title: call.flags.title, note: call.flags.note })}\n`);
  return 0;
}
