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
import { probeValidators, withValidators } from "./validators/validators.ts";

/** The harvest of one release. `main.ts` starts it inside a network namespace. */
const { release, program, folder, validatorsOnly } = JSON.parse(process.argv[2]!) as {
  release: Release;
  program: string;
  folder: string;
  validatorsOnly: boolean;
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

/** Shows each tenth of the way. */
function progressOf(what: string): (done: number) => void {
  let shown = 0;
  return (done) => {
    if (Math.floor(done * 10) > shown)
      console.error(`  probed ${(shown = Math.floor(done * 10)) * 10}% of the ${what}`);
  };
}

async function probeOffline(harvest: Harvest): Promise<void> {
  const cloud = await startCloud();
  const settings = providerSettings(release.provider, cloud.address);
  const environment = { HOME: home, TMPDIR: home, ...FRUGAL, ...providerEnvironment(cloud.address) };
  const probesPlans = release.probed && !validatorsOnly;
  const config = probesPlans ? completed(harvest.get(PROVIDER_KEY)!.body, settings) : undefined;
  const session = new Session({ program, environment, config }, new Answers(join(cacheOf(release), "answers")));
  try {
    if (probesPlans) await probe(harvest, session, settings, progressOf("types"));
    await probeValidators(harvest, session, progressOf("validators"));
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
  await probeOffline(harvest);
  const { provider, version, probed } = release;
  const stored = validatorsOnly && store.load(provider).find((other) => other.version === version);
  if (stored)
    store.add(provider, { version, borrows: stored.borrows, harvest: withValidators(stored.harvest, harvest) });
  else store.add(provider, { version, borrows: probed ? undefined : borrowFromNearest(harvest), harvest });
} finally {
  rmSync(home, { recursive: true });
}
