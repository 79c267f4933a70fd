import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type RequestListener, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import sirv from "sirv";

export const SITE_FOLDER = process.env.WHYPLAN_SITE ?? "dist/site";

const SUB_PATH = "/under/a/sub-path/";

export async function listen(handle: RequestListener) {
  const server = createServer(handle).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}

/** Takes the path within the site. Returns true if it has answered, or will. */
type Interception = (path: string, response: ServerResponse, serve: () => void) => boolean;

/** The built site as a static host serves it, with the means to make that host misbehave. */
export async function serveSite(folder = SITE_FOLDER) {
  const files = sirv(folder, { dev: true });
  const site = { requested: [] as string[], intercept: undefined as Interception | undefined };
  const { origin, close } = await listen((request: IncomingMessage, response) => {
    if (!request.url?.startsWith(SUB_PATH)) return void response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length - 1);
    const path = request.url.slice(1).split("?")[0]!;
    site.requested.push(path);
    const serve = () => files(request, response);
    if (!site.intercept?.(path, response, serve)) serve();
  });
  return Object.assign(site, { origin, url: origin + SUB_PATH, close });
}

export type Site = Awaited<ReturnType<typeof serveSite>>;

/** The bytes that the wanted files among these take on the wire. */
export function gzipped(paths: readonly string[], wanted = /\.js$/, folder = SITE_FOLDER): number {
  const files = [...new Set(paths)].filter((path) => wanted.test(path));
  return files.reduce((sum, path) => sum + gzipSync(readFileSync(join(folder, path))).length, 0);
}
