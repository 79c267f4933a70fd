import { cleanText, withLineEndsOf, type Range } from "../../base/index.ts";
import { disclose } from "../../disclose/index.ts";
import type { Fix } from "../../explain/index.ts";
import {
  applyEdits,
  filesOf,
  Memory,
  STATE_FILE,
  type Loader,
  type Scenario,
  type Session,
  type StepName,
} from "../../session/index.ts";
import { FixChecker } from "../fixes/check.ts";
import type { Minimised, Progress } from "../results.ts";
import { errorsOf, findingIn, opened } from "../simulation.ts";
import { anonymise } from "./anonymise.ts";
import { cutsOf, GRAINS, removals } from "./cuts.ts";
import { looseNames } from "./loose-names.ts";

export interface MinimiseOptions {
  /** Also replace names, ids and secrets, where the finding survives that. */
  readonly anonymise?: boolean;
  /** Leave the secrets in. */
  readonly withSecrets?: boolean;
  readonly progress?: Progress;
}

/** Whether a candidate still shows the finding, perhaps under another address. */
export type Keeps = (candidate: Scenario, name?: StepName) => Promise<boolean>;

function linesIn({ files }: Scenario): number {
  return Object.values(files).reduce(
    (sum, text) => sum + text.split("\n").filter((line) => line.trim() !== "").length,
    0,
  );
}

/**
 * Withholds the secrets, and then cuts until no single file, block, argument or element can go without losing the
 * finding or its fix, or bringing a new error. Secrets go first, since cutting can remove what marks them.
 */
export async function minimise(
  given: Scenario,
  name: StepName,
  loader: Loader,
  options: MinimiseOptions = {},
): Promise<Minimised> {
  const { scenario, withheld, share } = await disclose(given, loader, { withSecrets: options.withSecrets });
  return {
    ...(await reduce(scenario, share({ step: name }).link.step!, loader, options)),
    linesBefore: linesIn(given),
    withheld,
  };
}

/** `minimise`, for a scenario that `disclose` gave. */
export async function reduce(
  scenario: Scenario,
  name: StepName,
  loader: Loader,
  options: MinimiseOptions,
): Promise<Omit<Minimised, "withheld">> {
  const original = await opened(scenario, loader);
  const fixesIn = async (session: Session, wanted: StepName): Promise<readonly Fix[]> => {
    const finding = findingIn(session, wanted);
    return finding ? (await new FixChecker(session, loader).check(finding)).fixes : [];
  };
  const [fix] = await fixesIn(original, name);
  const loose = looseNames(filesOf(scenario));
  const errors = new Set(errorsOf(original).map(({ title }) => title));
  const standIns = new Set(
    original
      .explain()
      .assumptions.filter(({ standIn }) => standIn !== undefined)
      .map(({ id }) => id),
  );
  const before = linesIn(scenario);
  const memory = new Memory();
  let smallest = original.pinned();
  let cancelled = false;

  const keeps: Keeps = async (candidate, wanted = name) => {
    cancelled ||= (await options.progress?.(before - linesIn(smallest), before)) === false;
    if (cancelled) return false;
    if (wanted === name && [...looseNames(filesOf(candidate))].some((used) => !loose.has(used))) return false;
    const session = await opened(candidate, loader, memory);
    if (session.plan().failedIn === "load" && original.plan().failedIn !== "load") return false;
    const madeUp = session.plan().assumptions.filter(({ standIn }) => standIn !== undefined);
    const isAsReal = wanted === name ? madeUp.every(({ id }) => standIns.has(id)) : madeUp.length <= standIns.size;
    if (!isAsReal || !findingIn(session, wanted) || errorsOf(session).some(({ title }) => !errors.has(title)))
      return false;
    const isSameFix = ({ title, terraform, providers }: Fix): boolean =>
      wanted === name ? title === fix?.title : !!(terraform ?? providers) === !!(fix?.terraform ?? fix?.providers);
    return !fix || (await fixesIn(session, wanted)).some(isSameFix);
  };
  const adopt = async (candidate: Scenario): Promise<boolean> => {
    const kept = await keeps(candidate);
    if (kept) smallest = candidate;
    return kept;
  };

  await adopt({ ...smallest, reported: undefined });
  for (let size = Infinity; sizeOf(smallest) < size && !cancelled;) {
    size = sizeOf(smallest);
    await removeMost(smallest, Object.keys(smallest.files), withoutFiles, adopt);
    await removeMost(smallest, stateResources(smallest), withoutStateResources, adopt);
    for (const grain of GRAINS)
      await removeMost<Range>(
        smallest,
        cutsOf(filesOf(smallest), grain),
        (base, cuts) => applyEdits(base, removals(cuts)),
        adopt,
      );
    await adopt(tidied(smallest));
  }
  const result =
    options.anonymise && !cancelled
      ? await anonymise(smallest, name, keeps, loader)
      : { scenario: smallest, replaced: 0, kept: [] };
  return { ...result, linesBefore: before, linesAfter: linesIn(result.scenario), cancelled };
}

function sizeOf({ files }: Scenario): number {
  return Object.entries(files).reduce((sum, [path, text]) => sum + path.length + text.length, 0);
}

/** Tries the parts together, then in halves, and so on down to each by itself. */
async function removeMost<Part>(
  base: Scenario,
  parts: readonly Part[],
  without: (base: Scenario, parts: readonly Part[]) => Scenario,
  adopt: (candidate: Scenario) => Promise<boolean>,
): Promise<void> {
  let removed: readonly Part[] = [];
  const attempt = async (group: readonly Part[]): Promise<void> => {
    if (group.length === 0) return;
    if (await adopt(without(base, [...removed, ...group]))) removed = [...removed, ...group];
    else if (group.length > 1) {
      // Later parts first: they tend to refer to earlier ones, which can go only after them.
      await attempt(group.slice(group.length >> 1));
      await attempt(group.slice(0, group.length >> 1));
    }
  };
  await attempt(parts);
}

function withoutFiles(base: Scenario, paths: readonly string[]): Scenario {
  return { ...base, files: Object.fromEntries(Object.entries(base.files).filter(([path]) => !paths.includes(path))) };
}

function stateOf({ files }: Scenario): { resources?: unknown[] } {
  try {
    return JSON.parse(files[STATE_FILE] ?? "{}") as { resources?: unknown[] };
  } catch {
    return {};
  }
}

function stateResources(scenario: Scenario): number[] {
  const { resources } = stateOf(scenario);
  return Array.isArray(resources) ? [...resources.keys()] : [];
}

function withoutStateResources(base: Scenario, positions: readonly number[]): Scenario {
  const state = stateOf(base);
  const resources = state.resources?.filter((_, position) => !positions.includes(position));
  return {
    ...base,
    files: { ...base.files, [STATE_FILE]: `${JSON.stringify({ ...state, resources }, undefined, 2)}\n` },
  };
}

/** Without comment lines, and without the blank lines that cutting leaves. */
function tidied(scenario: Scenario): Scenario {
  const tidy = (text: string): string =>
    text
      .replaceAll(/^[ \t]*(?:#|\/\/).*\n/gm, "")
      .replaceAll(/\n{3,}/g, "\n\n")
      .replaceAll(/(?<=\{\n)\n|\n(?=\n *\})/g, "")
      .replaceAll(/, \]/g, "]")
      .replace(/^\n+/, "")
      .replace(/(?<!\n)\n+$/, "\n");
  return {
    ...scenario,
    files: Object.fromEntries(
      Object.entries(scenario.files).map(([path, text]) => [
        path,
        /\.(?:tf|tfvars|ts|py)$/.test(path) ? withLineEndsOf(text, tidy(cleanText(text))) : text,
      ]),
    ),
  };
}
