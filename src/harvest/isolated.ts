import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { byNearness, PROVIDER_KEY } from "../core/harvest.ts";
import { borrow } from "./borrow.ts";
import { readDeclarations } from "./declared/declare.ts";
import { cacheOf } from "./install.ts";
import type { Harvest, Release } from "./model.ts";
import { completed } from "./plugin/data.ts";
import { Answers } from "./probes/answers.ts";
import { providerEnvironment, providerSettings, startCloud } from "./probes/cloud.ts";
import { probe } from "./probes/probe.ts";
import { Session } from "./probes/session.ts";
import { Store } from "./store/store.ts";

/** The harvest of one release. `main.ts` starts it inside a network namespace. */
const { release, program, folder } = JSON.parse(process.argv[2]!) as {
  release: Release;
  program: string;
  folder: string;
};
const store = new Store(folder);
const home = mkdtempSync(join(tmpdir(), "whyplan-harvest-"));

/** Logging and collecting garbage take more of a provider's time than planning does. */
const FRUGAL = {
  TF_LOG_SDK: "off",
  [`TF_LOG_PROVIDER_${release.provider.toUpperCase()}`]: "off",
  GOGC: "300",
  GOMAXPROCS: "1",
};

async function probeOffline(harvest: Harvest): Promise<void> {
  const cloud = await startCloud();
  const settings = providerSettings(release.provider, cloud.address);
  const environment = { HOME: home, TMPDIR: home, ...FRUGAL, ...providerEnvironment(cloud.address) };
  const config = completed(harvest.get(PROVIDER_KEY)!.body, settings);
  const session = new Session({ program, environment, config }, new Answers(join(cacheOf(release), "answers")));
  let shown = 0;
  try {
    await probe(harvest, session, settings, (done) => {
      if (Math.floor(done * 10) > shown) console.error(`  probed ${(shown = Math.floor(done * 10)) * 10}%`);
    });
  } finally {
    await session.stop();
    cloud.stop();
  }
}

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
  const bare = [...harvest].filter(([key, { coverage }]) => key !== PROVIDER_KEY && coverage === "bare");
  console.error(`  read ${harvest.size - 1} types, ${bare.length} of them bare`);
  if (release.probed) await probeOffline(harvest);
  store.add(release.provider, {
    version: release.version,
    borrows: release.probed ? undefined : borrowFromNearest(harvest),
    harvest,
  });
} finally {
  rmSync(home, { recursive: true });
}
