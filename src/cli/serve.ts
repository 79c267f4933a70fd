import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import sirv from "sirv";
import { portOf, type Call } from "./arguments.ts";
import { SITE_FOLDER } from "./site-folder.ts";
import { Refusal } from "./refusal.ts";
import type { Terminal } from "./terminal.ts";

/** Resolves once it is listening; the process then lives until it is stopped. */
export async function serve({ flags }: Call, terminal: Terminal): Promise<number> {
  const port = portOf(flags);
  if (!existsSync(join(SITE_FOLDER, "index.html")))
    throw new Refusal("The site has not been built. Run npm run build first.");
  const site = sirv(SITE_FOLDER, {
    etag: true,
    setHeaders: (response) => response.setHeader("X-Content-Type-Options", "nosniff"),
  });
  const server = createServer((request, response) => site(request, response)).listen(port, "127.0.0.1");
  await once(server, "listening").catch((problem: NodeJS.ErrnoException) => {
    throw new Refusal(
      `Port ${port} ${problem.code === "EADDRINUSE" ? "is in use" : "cannot be used"}. Choose another with --port.`,
    );
  });
  terminal.out(`http://127.0.0.1:${(server.address() as AddressInfo).port}/\n`);
  return 0;
}
