import { fileURLToPath } from "node:url";
import { diskLoader } from "../src/cli/disk-loader.ts";
import { load, openSession, type Loader, type Scenario, type Session } from "../src/core/internal.ts";

/** Reads the committed schemas, so that a script needs no build. */
export const loader: Loader = diskLoader(fileURLToPath(new URL("../public/schemas", import.meta.url)));

export async function sessionFor(scenario: Scenario): Promise<Session> {
  return openSession(scenario, await load(scenario, loader));
}
