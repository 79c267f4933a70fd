import { isConfigurationFile, type Loader, type Scenario, type Session } from "../../session/index.ts";
import type { PrintedError } from "../../plans/text/index.ts";
import { opened } from "../simulation.ts";
import type { Assembly } from "./assembly.ts";

/** Errors that say that a configuration was written for another release of its provider. */
const MISFIT =
  /^(?:Unsupported (?:argument|block type|attribute)|Invalid (?:resource type|data source)|Value for unconfigurable|Missing required argument)/;

/** Each release that is tried costs a plan. This is as much as a GitHub issue can hold. */
const MOST_CHARACTERS = 65_536;

/** Where no release of a provider is named and the newest refuses the configuration, the newest that takes it. */
export async function withFittingProviders(
  scenario: Scenario,
  errors: readonly PrintedError[],
  assembly: Assembly,
  loader: Loader,
): Promise<Scenario> {
  const code = Object.entries(scenario.files).flatMap(([path, text]) => (isConfigurationFile(path) ? text : []));
  if (code.join("").length > MOST_CHARACTERS) return scenario;
  const session = await opened(scenario, loader);
  const unnamed = Object.entries(session.releases().providers).filter(([name]) => !scenario.providers?.[name]);
  if (unnamed.length === 0) return scenario;

  const reported = new Set(errors.map(({ title }) => title));
  const misfitsIn = (tried: Session): number =>
    tried.plan().diagnostics.filter(({ title }) => MISFIT.test(title) && !reported.has(title)).length;
  let best = { scenario, misfits: misfitsIn(session) };
  for (const [name, inUse] of unnamed) {
    const base = best.scenario;
    const all = session.schemas.releases(name);
    for (const release of all.slice(0, all.indexOf(inUse)).toReversed()) {
      if (best.misfits === 0) break;
      const candidate = { ...base, providers: { ...base.providers, [name]: release } };
      const misfits = misfitsIn(await opened(candidate, loader));
      if (misfits < best.misfits) best = { scenario: candidate, misfits };
    }
    const title = `No release of ${name} is named, and ${inUse} refuses arguments that are used. Took ${best.scenario.providers?.[name]}.`;
    if (best.scenario !== base && !assembly.propose(`release:${name}`, title)) best = { ...best, scenario: base };
  }
  return best.scenario;
}
