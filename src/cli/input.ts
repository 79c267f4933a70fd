import { statSync } from "node:fs";
import { basename, dirname, relative } from "node:path";
import {
  hasCode,
  isConfigurationFile,
  isPulumi,
  readUserSchemas,
  STATE_FILE,
  type Scenario,
} from "../core/internal.ts";
import type { Reading } from "../core/triage/index.ts";
import { scenarioFlags, type Call } from "./arguments.ts";
import { readFolder } from "./folder.ts";
import { Refusal } from "./refusal.ts";
import type { Terminal } from "./terminal.ts";
import { checkedText, readText } from "./text.ts";

/** A scenario, and if it comes from a report, how that was read. */
export interface Input {
  readonly scenario: Scenario;
  readonly reading?: Reading;
}

export async function readInput(call: Call, terminal: Terminal): Promise<Input> {
  const { scenario, reading } = await readPath(call, terminal);
  const { "var-file": varFiles, state, plan } = call.flags;
  const root = statSync(call.path, { throwIfNoEntry: false })?.isDirectory() ? call.path : dirname(call.path);
  const files = { ...scenario.files };
  for (const path of varFiles ?? []) files[relative(root, path)] = checkedText(path, readText(path));
  if (state) files[STATE_FILE] = checkedText(state, readText(state));
  return {
    scenario: {
      ...scenario,
      files,
      ...(varFiles && { varFiles: varFiles.map((path) => relative(root, path)) }),
      ...(plan && { plan: checkedText(plan, readText(plan)) }),
    },
    reading,
  };
}

async function readPath({ path, flags }: Call, terminal: Terminal): Promise<Input> {
  const settings = { ...scenarioFlags(flags), ...(flags.schema && { schemas: schemasIn(flags.schema) }) };
  const stats = path === "-" ? undefined : statSync(path, { throwIfNoEntry: false });
  if (path !== "-" && !stats) throw new Refusal(`There is no file or folder called ${path}.`);

  const isSource = isConfigurationFile(path) || isPulumi({ files: { [basename(path)]: "" } });
  if (stats?.isDirectory() || isSource) {
    const files = stats?.isDirectory() ? readFolder(path) : readFolder(dirname(path), basename(path));
    if (!hasCode({ files })) throw new Refusal(`${path} holds no .tf file and no Pulumi program.`);
    return { scenario: { files, ...settings } };
  }

  const text = path === "-" ? checkedText("The input", await terminal.readInput()) : checkedText(path, readText(path));
  if (text.trim() === "") throw new Refusal("The input is empty.");
  if (/^\s*\{\s*"format_version"/.test(text)) return { scenario: { files: {}, plan: text, ...settings } };
  const { isConfiguration, readReport } = await import("../core/triage/index.ts");
  if (isConfiguration(text)) return { scenario: { files: { "main.tf": text }, ...settings } };
  const reading = await readReport(text, terminal.loader, { picks: settings });
  return { scenario: { ...settings, ...reading.scenario }, reading };
}

function schemasIn(path: string): Scenario["schemas"] {
  const result = readUserSchemas(checkedText(path, readText(path)));
  if ("problem" in result) throw new Refusal(result.problem);
  return result.schemas;
}
