import { iframeSnippet } from "../core/disclose/index.ts";
import { linkUrl } from "../core/internal.ts";
import { baseUrl, type Call } from "./arguments.ts";
import { discloseFor } from "./disclosing.ts";
import { readInput } from "./input.ts";
import type { Terminal } from "./terminal.ts";

export async function link(call: Call, terminal: Terminal): Promise<number> {
  const base = baseUrl(call.flags);
  const { scenario, title, note } = await discloseFor(call, (await readInput(call, terminal)).scenario, terminal);
  const shared = { scenario, title, note };
  terminal.out(`${call.flags.embed ? iframeSnippet(base, shared, title) : linkUrl(base, shared)}\n`);
  return 0;
}
