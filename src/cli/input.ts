import { realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import {
  gather,
  hasCode,
  isConfigurationFile,
  isPulumi,
  LIMITS,
  looksLikePlan,
  Memory,
  readUserSchemas,
  STATE_FILE,
  variablesSetIn,
  WORKSPACE_VARIABLE,
  type GatherOptions,
  type Scenario,
} from "../core/internal.ts";
import type { RepairedReport } from "../core/triage/index.ts";
import { scenarioFlags, type Call } from "./arguments.ts";
import { diskFolder } from "./folder.ts";
import { Refusal } from "./refusal.ts";
import type { Terminal } from "./terminal.ts";
import { checkIsFile, readText } from "./text.ts";

/** A scenario, and if it comes from a report, how that was read. */
export interface Input {
  readonly scenario: Scenario;
  readonly reading?: RepairedReport;
  /** It holds the files that reading a folder has parsed. */
  readonly memory?: Memory;
}

type Settings = Omit<Scenario, "files">;

export async function readInput(
  call: Call,
  terminal: Terminal,
  options: Pick<GatherOptions, "forApply"> = {},
): Promise<Input> {
  const { path, flags } = call;
  const stats = path === "-" ? undefined : statSync(path, { throwIfNoEntry: false });
  if (path !== "-" && !stats) throw new Refusal(`There is no file or folder called ${path}.`);
  if (flags.root !== undefined && !statSync(flags.root, { throwIfNoEntry: false })?.isDirectory())
    throw new Refusal(`There is no folder called ${flags.root}.`);
  if ([path, flags.state, flags.plan].filter((each) => each === "-").length > 1)
    throw new Refusal("Only one input can be -, since there is only one standard input.");

  const root = stats?.isDirectory() ? path : dirname(path);
  const { files: named, ...settings } = await readFlags(call, root, terminal);
  const isSource = isConfigurationFile(path) || isPulumi({ files: { [basename(path)]: "" } });
  const folder = diskFolder(root, [...(flags.root === undefined ? [] : [flags.root]), ...(isSource ? [path] : [])]);
  const isOutside = async (given: string): Promise<boolean> => (await folder.entry(resolve(given)))?.isOutside ?? false;
  const outside = flags.state && flags.state !== "-" && (await isOutside(flags.state)) ? [STATE_FILE] : [];

  for (const [index, given] of (flags["var-file"] ?? []).entries())
    if (await isOutside(given)) outside.push(settings.varFiles![index]!);

  if (stats?.isDirectory() || isSource) {
    const only = stats?.isDirectory() ? undefined : basename(path);
    const all = withEnvironment({ ...settings, outside }, terminal.environment);
    const memory = new Memory();
    const scenario = await gather(folder, all, terminal.loader, { ...options, memory, only, given: named });
    if (!hasCode(scenario)) throw new Refusal(`${path} holds no .tf file and no Pulumi program.`);
    if (flags.workspace && flags.workspace !== "default" && !Object.hasOwn(scenario.files, STATE_FILE))
      terminal.err(`Warning: no state was found for the workspace ${flags.workspace}.\n`);
    return { scenario: withoutEmptyLists(scenario), memory };
  }

  // Pasted text reads neither the disk nor the environment, but for the files that the flags name.
  const { scenario, reading } = await readPasted(await readText(path, terminal), settings, terminal);
  return { scenario: withoutEmptyLists({ ...scenario, files: { ...scenario.files, ...named }, outside }), reading };
}

function withoutEmptyLists({ outside, ...scenario }: Scenario): Scenario {
  return outside?.length ? { ...scenario, outside } : scenario;
}

/**
 * JSON with a key that only Terraform's own documents have, alone or after the lines that a CI job prints first. A state,
 * or a plan that is cut, is taken too, so that it is refused for what it is. In a report, it would stand in a code block.
 */
function isPlanJson(text: string): boolean {
  const start = text.search(/\{\s*"(?:format_version|@level)"/);
  if (start !== -1 && start < 4096 && !/```|~~~/.test(text.slice(0, start))) return true;
  return /^\s*\{\s*"/.test(text) && /"(?:resource_changes|planned_values|terraform_version)"\s*:/.test(text);
}

async function readPasted(text: string, settings: Settings, terminal: Terminal): Promise<Input> {
  if (text.trim() === "") throw new Refusal("The input is empty.");
  // A short plan text is read as a report, which can rebuild a configuration from it and check a fix on that.
  if (isPlanJson(text) || (text.length > LIMITS.reportCode.most && looksLikePlan(text)))
    return { scenario: { files: {}, plan: text, ...settings } };
  const example = text.includes("whyplan")
    ? await (await import("./example.ts")).exampleIn(text, settings, terminal.loader)
    : undefined;
  if (example) return { scenario: example };
  const { isConfiguration, readReport } = await import("../core/triage/index.ts");
  if (isConfiguration(text)) return { scenario: { files: { "main.tf": text }, ...settings } };
  const reading = await readReport(text, terminal.loader, { picks: settings });
  return { scenario: { ...settings, ...reading.scenario }, reading };
}

/** What the flags set, with the files that they name. */
async function readFlags({ flags, args }: Call, root: string, terminal: Terminal): Promise<Scenario> {
  const settings = scenarioFlags(flags);
  const files = new Map<string, string>();
  const variables = new Map<string, string>();
  const varFiles: string[] = [];
  // As in Terraform, of `--var` and `--var-file` the later one wins.
  for (const [, flag, value = ""] of args.map((arg) => /^--(var|var-file)=(.*)$/s.exec(arg) ?? [])) {
    if (flag === "var") variables.set(value.split("=")[0]!, value.slice(value.indexOf("=") + 1));
    if (flag !== "var-file") continue;
    checkIsFile(value);
    const name = relative(realpathSync(root), join(realpathSync(dirname(value)), basename(value))).replaceAll(sep, "/");
    files.set(name, await readText(value, terminal));
    varFiles.push(name);
    for (const overridden of variables.size > 0 ? variablesSetIn(name, files.get(name)!) : [])
      variables.delete(overridden);
  }
  if (flags.state !== undefined) files.set(STATE_FILE, await readText(flags.state, terminal));
  return {
    ...settings,
    files: Object.fromEntries(files),
    ...(settings.variables && { variables: Object.fromEntries(variables) }),
    ...(varFiles.length > 0 && { varFiles }),
    ...(flags.plan !== undefined && { plan: await readText(flags.plan, terminal) }),
    ...(flags.schema !== undefined && { schemas: schemasIn(await readText(flags.schema, terminal)) }),
  };
}

function withEnvironment(settings: Settings, environment: Terminal["environment"]): Settings {
  const variables = Object.entries(environment).flatMap(([name, value = ""]) =>
    name.startsWith("TF_VAR_") ? [[name.slice("TF_VAR_".length), value]] : [],
  );
  const workspace = settings.workspace === undefined ? environment[WORKSPACE_VARIABLE] : undefined;
  return {
    ...settings,
    ...(variables.length > 0 && { environment: Object.fromEntries(variables) }),
    ...(workspace && { workspace }),
    ...(workspace && workspace !== "default" && { outside: [...(settings.outside ?? []), WORKSPACE_VARIABLE] }),
  };
}

function schemasIn(text: string): Scenario["schemas"] {
  const result = readUserSchemas(text);
  if ("problem" in result) throw new Refusal(result.problem);
  return result.schemas;
}
