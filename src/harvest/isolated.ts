import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { byNearness } from "../core/harvest.ts";
import { borrow } from "./borrow.ts";
import { readDeclarations } from "./declared/declare.ts";
import type { Harvest, Release } from "./model.ts";
import { Store } from "./store/store.ts";

/** The harvest of one release. `main.ts` starts it inside a network namespace. */
const { release, program, folder } = JSON.parse(process.argv[2]!) as {
  release: Release;
  program: string;
  folder: string;
};
const store = new Store(folder);
const home = mkdtempSync(join(tmpdir(), "whyplan-harvest-"));

function borrowFromNearest(harvest: Harvest): string {
  const probed = store.load(release.provider).filter(({ version, borrows }) => !borrows && version !== release.version);
  const [nearest] = byNearness(
    probed.map(({ version }) => version),
    release.version,
  );
  if (!nearest) throw new Error(`There is no probed release of ${release.provider} to borrow from.`);
  borrow(harvest, probed.find(({ version }) => version === nearest)!.harvest);
  return nearest;
}

try {
  const harvest = await readDeclarations(program, home);
  console.error(`  read ${harvest.size - 1} types`);
  //PROBE
  store.add(release.provider, {
    version: release.version,
    borrows: release.probed ? undefined : borrowFromNearest(harvest),
    harvest,
  });
} finally {
  rmSync(home, { recursive: true });
}
