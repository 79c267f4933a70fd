import { iframeSnippet } from "../core/disclose/index.ts";
import { checkLinkSize, linkUrl, type Link, type Loader } from "../core/internal.ts";
import { frameName } from "../views/frame-name.ts";
import { packOpening } from "../views/pack-opening.ts";
import { baseUrl, type Call } from "./arguments.ts";
import { discloseFor } from "./disclosing.ts";
import { readInput } from "./input.ts";
import { entryScript } from "./site-folder.ts";
import type { Terminal } from "./terminal.ts";

export async function link(call: Call, terminal: Terminal): Promise<number> {
  const base = baseUrl(call.flags);
  const { title, note, embed } = call.flags;
  const disclosure = await discloseFor(call, await readInput(call, terminal), terminal);
  const shared = disclosure.share({ title, note }).link;
  checkLinkSize(shared);
  terminal.out(`${embed ? await iframeFor(base, shared, terminal.loader) : linkUrl(base, shared)}\n`);
  return 0;
}

async function iframeFor(base: string, shared: Link, loader: Loader): Promise<string> {
  const packed = await packOpening(shared, await entryScript(), loader);
  return iframeSnippet(base, shared, shared.title, frameName(linkUrl(base, shared), packed));
}
