import { zipSync } from "fflate";
import { goQuote, utf8Bytes } from "../../base/index.ts";
import { joinFolders, loadConfiguration, providerShortName, providerSource, treesIn } from "../../config/index.ts";
import { disclose, withheldSummary, type DiscloseOptions, type Disclosure } from "../../disclose/index.ts";
import { Release } from "../../releases/index.ts";
import { filesOf, LOCK_FILE, STATE_FILE, type Loader, type Releases, type Scenario } from "../../session/index.ts";
import { opened } from "../simulation.ts";
import { withReleases } from "../versions/pins.ts";

const FOLDER = "whyplan-scenario";
const VALUES_FILE = "whyplan.auto.tfvars";
/** The earliest time that a zip can hold, so that one scenario always gives the same bytes. */
const MODIFIED = "1980-01-02T00:00:00";

export interface DownloadOptions extends DiscloseOptions {
  /** The result of `disclose`, if it is at hand. */
  readonly disclosure?: Disclosure;
}

/** The scenario as files that real Terraform can plan: its releases pinned, and its given and made-up values set. */
export async function downloadFiles(
  given: Scenario,
  loader: Loader,
  options: DownloadOptions = {},
): Promise<Map<string, string>> {
  const disclosure = options.disclosure ?? (await disclose(given, loader, options));
  const { scenario } = disclosure;
  const { releases, assumptions } = (await opened(scenario, loader)).plan();
  const files = new Map(Object.entries(withReleases(scenario, releases).files));
  const empty = Object.keys(scenario.fileFacts ?? {});
  for (const path of empty) files.set(path, "");
  if (releases.tool === "terraform") {
    const standIns = assumptions.flatMap(({ id, standIn }) =>
      standIn !== undefined && /^var\.[\w-]+$/.test(id)
        ? [[id.slice("var.".length), scenario.standIns?.[id] ?? standIn]]
        : [],
    );
    const given = Object.entries(scenario.variables ?? {}).map(([name, text]) => [
      name,
      /^\s*[[{]/.test(text) ? text : goQuote(text).replaceAll(/([$%])\{/g, "$1$1{"),
    ]);
    const values = [...standIns, ...given].map(([name, value]) => `${name} = ${value}\n`).join("");
    if (values) files.set(VALUES_FILE, values);
    files.set("whyplan_override.tf", pins(scenario, releases));
    files.delete(LOCK_FILE);
    if (scenario.workspace && scenario.workspace !== "default" && files.has(STATE_FILE)) {
      files.set(`terraform.tfstate.d/${scenario.workspace}/${STATE_FILE}`, files.get(STATE_FILE)!);
      files.delete(STATE_FILE);
    }
  }
  const sections = [
    howToRun(scenario, releases, files.has(VALUES_FILE)),
    withheldSummary(disclosure),
    list("These files are empty here, since only their names or hashes were shared:", empty),
    list(
      "The simulated plan assumed:",
      assumptions.map(({ text }) => text),
    ),
  ];
  return files.set("WHYPLAN.txt", `${sections.filter(Boolean).join("\n\n")}\n`);
}

/** In an override file, so that they replace the configuration's own constraints instead of clashing with them. */
function pins(scenario: Scenario, { terraform, providers }: Releases): string {
  const release = new Release(terraform);
  // The state is among the files, and whoever runs this must not be sent to the author's backend.
  const hasBackend = Object.values(scenario.files).some((text) => /\bbackend +"|\bcloud *\{|"backend":/.test(text));
  const settings = (more: string): string =>
    `terraform {\n  required_version = ${goQuote(release.version)}\n${hasBackend ? '  backend "local" {}\n' : ""}${more}}\n`;
  if (release.does("language") === "terraform011") {
    const blocks = Object.entries(providers).map(
      ([name, version]) => `\nprovider ${goQuote(name)} {\n  version = ${goQuote(version)}\n}\n`,
    );
    return settings("") + blocks.join("");
  }
  const { root } = loadConfiguration(filesOf(scenario), new Release());
  const declared = [...treesIn(root)].flatMap(({ module }) =>
    [...module.requiredProviders.keys()].map((name) => ({
      name,
      short: providerShortName(module, name),
      source: providerSource(module, name),
    })),
  );
  const entries = Object.entries(providers).map(([short, version]) => {
    const { name = short, source = `hashicorp/${short}` } = declared.find((provider) => provider.short === short) ?? {};
    if (!release.does("providerAddresses")) return `    ${name} = ${goQuote(version)}\n`;
    return `    ${name} = {\n      source  = ${goQuote(source)}\n      version = ${goQuote(version)}\n    }\n`;
  });
  return settings(entries.length > 0 ? `\n  required_providers {\n${entries.join("")}  }\n` : "");
}

function list(heading: string, items: readonly string[]): string {
  return items.length > 0 ? [heading, ...items.map((item) => `- ${item}`)].join("\n") : "";
}

function shellWord(text: string): string {
  return /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

function howToRun(scenario: Scenario, { tool, terraform, providers }: Releases, hasValues: boolean): string {
  if (tool === "pulumi")
    return `Put the program in a Pulumi project with version ${providers["pulumi-aws"]} of the aws package, and run: pulumi preview`;
  const { product, version } = new Release(terraform);
  const { varFiles = [], targets = [], replace = [], environment = {}, workspace, destroy } = scenario;
  const command = product === "OpenTofu" ? "tofu" : "terraform";
  const flags = (name: string, values: readonly string[]): string[] =>
    values.map((value) => `-${name}=${shellWord(value)}`);
  const plan = [
    ...(workspace ? [`TF_WORKSPACE=${shellWord(workspace)}`] : []),
    ...Object.entries(environment).flatMap(([name, value]) =>
      /^\w+$/.test(name) ? `TF_VAR_${name}=${shellWord(value)}` : [],
    ),
    `${command} plan -refresh=false`,
    // What `--var` gave must win over these files too.
    ...flags("var-file", varFiles.length > 0 && hasValues ? [...varFiles, VALUES_FILE] : varFiles),
    ...flags("target", targets),
    ...flags("replace", replace),
    ...(destroy ? ["-destroy"] : []),
  ];
  // With a backend of its own and a workspace's state beside it, init would stop to ask whether to copy that.
  const init = workspace && workspace !== "default" ? "init -force-copy" : "init";
  return `With ${product} ${version}, in the folder of this file: ${command} ${init} && ${plan.join(" ")}`;
}

/** No path leaves the zip's one folder: where modules lie above the root, the root moves down to make room. */
function zipPaths(paths: readonly string[]): string[] {
  const normal = paths.map((path) => joinFolders(".", path.replaceAll(/[^ -~\u00A0-\uFFFF]|[:*?"<>|]/g, "_")));
  const depth = Math.max(0, ...normal.map((path) => path.split("/").filter((part) => part === "..").length));
  return normal.map((path) =>
    joinFolders(FOLDER + "/root".repeat(depth), /(?:^|\/)\.{1,2}$/.test(path) ? `${path}/_` : path),
  );
}

export async function downloadZip(scenario: Scenario, loader: Loader, options?: DownloadOptions): Promise<Uint8Array> {
  const files = await downloadFiles(scenario, loader, options);
  const texts = [...files.values()];
  return zipSync(
    Object.fromEntries(zipPaths([...files.keys()]).map((path, index) => [path, utf8Bytes(texts[index]!)])),
    { mtime: MODIFIED },
  );
}
