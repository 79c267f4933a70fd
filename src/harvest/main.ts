import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { HARVESTED_PROVIDERS } from "../core/harvest.ts";
import { install, uninstall } from "./install.ts";
import type { Release } from "./model.ts";
import { coverageTable } from "./store/coverage.ts";
import { Store } from "./store/store.ts";

const USAGE = `Turns provider binaries from conda-forge into public/schemas.

  npm run harvest -- aws=6.47.0 ...        these releases, whether they are there or not
  npm run harvest -- --again               every release that is there, anew

  --borrow      do not probe the named releases: borrow from the nearest probed one
  --validators  read and probe only the validators of releases that are there, and keep all else
  --keep        keep each program for the next run
  --out FOLDER  instead of public/schemas
  --coverage    harvest nothing, and print what is there`;

const flag = { type: "boolean", default: false } as const;
const out = { type: "string", default: fileURLToPath(new URL("../../public/schemas", import.meta.url)) } as const;

function parseRelease(text: string, probed: boolean): Release {
  const [, provider = "", version = ""] = /^(\w+)=(\d+\.\d+\.\d+)$/.exec(text) ?? [];
  if (!HARVESTED_PROVIDERS.includes(provider))
    throw new Error(`"${text}" is not NAME=VERSION for one of ${HARVESTED_PROVIDERS.join(", ")}.`);
  return { provider, version, probed };
}

/** The provider and everything that talks to it run where the only network is a loopback of their own. */
function harvestIsolated(release: Release, program: string, folder: string, validatorsOnly: boolean): void {
  const script = fileURLToPath(new URL("isolated.ts", import.meta.url));
  const node = [
    process.execPath,
    ...process.execArgv,
    "--max-old-space-size=8192",
    script,
    JSON.stringify({ release, program, folder, validatorsOnly }),
  ];
  const { status, error } = spawnSync(
    "unshare",
    ["--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh", ...node],
    { stdio: "inherit" },
  );
  if (status !== 0)
    throw (
      error ??
      new Error(`The harvest of ${release.provider} ${release.version} stopped. Run the command again to resume it.`)
    );
}

/** The probed ones come first, since the others borrow from them. */
function storedReleases(store: Store): Release[] {
  return Object.entries(store.catalog())
    .flatMap(([provider, releases]) =>
      releases.map(({ version, borrows }) => ({ provider, version, probed: !borrows })),
    )
    .toSorted((a, b) => Number(b.probed) - Number(a.probed));
}

function main(): void {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { borrow: flag, again: flag, keep: flag, validators: flag, coverage: flag, help: flag, out },
  });
  const store = new Store(values.out);
  if (values.coverage) return console.log(coverageTable(store));
  const releases = values.again ? storedReleases(store) : positionals.map((text) => parseRelease(text, !values.borrow));
  if (values.help || releases.length === 0) return console.log(USAGE);
  for (const [index, release] of releases.entries()) {
    console.error(`[${index + 1}/${releases.length}] ${release.provider} ${release.version}`);
    harvestIsolated(release, install(release), values.out, values.validators);
    if (!values.keep) uninstall(release);
  }
  console.error(`${values.out} is up to date.`);
}

try {
  main();
} catch (failure) {
  console.error((failure as Error).message);
  process.exitCode = 1;
}
