import { impliedProvider } from "../../config/index.ts";
import type { Loader, Memory, Scenario, Session } from "../../session/index.ts";
import { readOutput, type PrintedError } from "../../plans/text/index.ts";
import { errorsOf, opened } from "../simulation.ts";
import { Assembly } from "./assembly.ts";
import { ADDED, addRequired } from "./required.ts";
import { declareMissing, namesMissedBy } from "./undeclared.ts";
import type { SchemaOf } from "./usage.ts";

/** What is added may refer to more, as a module's new call does to its variables. It settles in a few rounds. */
const MOST_ROUNDS = 8;

/** Adds all that the configuration needs and the report does not show. */
export async function complete(
  assembly: Assembly,
  picks: Omit<Scenario, "files">,
  errors: readonly PrintedError[],
  terraform011: boolean,
  loader: Loader,
): Promise<void> {
  const missed = namesMissedBy(errors);
  for (let round = 0, changed = true; changed && round < MOST_ROUNDS; round++) {
    const completion = { assembly, schemaOf: await schemasOf(assembly, picks, loader), errors, missed, terraform011 };
    const declared = assembly.folders().map((folder) => declareMissing(completion, folder));
    // Arguments wait until all is declared, or a variable that is about to be declared would be passed over.
    changed = declared.includes(true) || addRequired(assembly, completion.schemaOf, errors);
  }
}

/**
 * A report's scenario on another release, which may require other arguments than the ones that were added. Without
 * this, a made-up argument could be what makes a release fail.
 */
export async function openedRefitted(scenario: Scenario, loader: Loader, memory?: Memory): Promise<Session> {
  const session = await opened(scenario, loader, memory);
  const isRepaired =
    Object.values(scenario.files).some((text) => text.includes(ADDED)) || scenario.reported !== undefined;
  const misfits = errorsOf(session).some(({ code = "" }) =>
    /^(?:missing-argument|too-few-blocks|unsupported-)/.test(code),
  );
  if (!isRepaired || !misfits) return session;
  const assembly = new Assembly();
  for (const [path, text] of Object.entries(scenario.files))
    assembly.files.set(
      path,
      text
        .split("\n")
        .filter((line) => !line.endsWith(ADDED))
        .join("\n"),
    );
  const { errors } = readOutput(scenario.reported?.split("\n") ?? []);
  addRequired(assembly, await schemasOf(assembly, scenario, loader), errors);
  return opened({ ...scenario, files: Object.fromEntries(assembly.files) }, loader);
}

async function schemasOf(assembly: Assembly, picks: Omit<Scenario, "files">, loader: Loader): Promise<SchemaOf> {
  const session = await opened({ ...picks, files: Object.fromEntries(assembly.files) }, loader);
  const releases = new Map(Object.entries(session.releases().providers));
  return ({ type: keyword, labels: [type] }, release) => {
    if (type === undefined || (keyword !== "resource" && keyword !== "data")) return undefined;
    const provider = impliedProvider(type);
    const found = session.schemas.lookup(
      provider,
      release ? session.schemas.releases(provider).at(-1) : releases.get(provider),
      keyword === "data" ? "data" : "managed",
      type,
    );
    return found.kind === "found" ? found.schema.block : undefined;
  };
}
