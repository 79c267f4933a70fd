import { iframeSnippet } from "../core/disclose/index.ts";
import { checkLinkSize, linkUrl } from "../core/internal.ts";
import { baseUrl, type Call } from "./arguments.ts";
import { discloseFor } from "./disclosing.ts";
import { readInput } from "./input.ts";
import type { Terminal } from "./terminal.ts";

export async function link(call: Call, terminal: Terminal): Promise<number> {
  const base = baseUrl(call.flags);
  const { title, note, embed } = call.flags;
  const disclosure = await discloseFor(call, await readInput(call, terminal), terminal);
  const shared = disclosure.share({ title, note }).link;
  checkLinkSize(shared);
  terminal.out(`${embed ? iframeSnippet(base, shared, shared.title) : linkUrl(base, shared)}\n`);
  return 0;
}
