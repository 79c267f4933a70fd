import { zipSync } from "fflate";
import { goQuote, utf8Bytes, type Assumption } from "../../base/index.ts";
import { joinFolders, loadConfiguration, providerShortName, providerSource, treesIn } from "../../config/index.ts";
import { Release } from "../../releases/index.ts";
import { filesOf, type Loader, type Releases, type Scenario } from "../../session/index.ts";
import { opened } from "../simulation.ts";
import { withReleases } from "../versions/pins.ts";

const FOLDER = "whyplan-scenario";
/** The earliest time that a zip can hold, so that one scenario always gives the same bytes. */
const MODIFIED = "1980-01-02T00:00:00";

/** The scenario as files that real Terraform can plan: its releases pinned, and its given and made-up values set. */
export async function downloadFiles(scenario: Scenario, loader: Loader): Promise<Map<string, string>> {
  const session = await opened(scenario, loader);
  const { releases, assumptions } = session.plan();
  const files = new Map(filesOf(withReleases(scenario, releases)));
  if (releases.tool === "terraform") {
    const standIns = assumptions.flatMap(({ id, standIn }) =>
      standIn !== undefined && /^var\.[\w-]+$/.test(id)
        ? [[id.slice("var.".length), scenario.standIns?.[id] ?? standIn]]
        : [],
    );
    const given = Object.entries(scenario.variables ?? {}).map(([name, text]) => [
      name,
      /^\s*[[{]/.test(text) ? text : goQuote(text),
    ]);
    const values = [...standIns, ...given].map(([name, value]) => `${name} = ${value}\n`).join("");
    if (values) files.set("whyplan.auto.tfvars", values);
    files.set("whyplan_override.tf", pins(scenario, releases));
    files.delete(".terraform.lock.hcl");
  }
  files.set("WHYPLAN.txt", instructions(releases, assumptions));
  return files;
}

/** In an override file, so that they replace the configuration's own constraints instead of clashing with them. */
function pins(scenario: Scenario, { terraform, providers }: Releases): string {
  const release = new Release(terraform);
  const settings = (more: string): string =>
    `terraform {\n  required_version = ${goQuote(release.version)}\n${more}}\n`;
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

function instructions({ tool, terraform, providers }: Releases, assumptions: readonly Assumption[]): string {
  const { product, version } = new Release(terraform);
  const command = product === "OpenTofu" ? "tofu" : "terraform";
  const how =
    tool === "pulumi"
      ? `Put the program in a Pulumi project with version ${providers["pulumi-aws"]} of the aws package, and run: pulumi preview`
      : `With ${product} ${version}, in the folder of this file: ${command} init && ${command} plan -refresh=false`;
  return [
    how,
    ...(assumptions.length > 0
      ? ["", "The simulated plan assumed:", ...assumptions.map(({ text }) => `- ${text}`)]
      : []),
    "",
  ].join("\n");
}

/** No path leaves the zip's one folder: where modules lie above the root, the root moves down to make room. */
function zipPaths(paths: readonly string[]): string[] {
  const normal = paths.map((path) => joinFolders(".", path.replaceAll(/[^ -~\u00A0-\uFFFF]|[:*?"<>|]/g, "_")));
  const depth = Math.max(0, ...normal.map((path) => path.split("/").filter((part) => part === "..").length));
  return normal.map((path) =>
    joinFolders(FOLDER + "/root".repeat(depth), /(?:^|\/)\.{1,2}$/.test(path) ? `${path}/_` : path),
  );
}

export async function downloadZip(scenario: Scenario, loader: Loader): Promise<Uint8Array> {
  const files = await downloadFiles(scenario, loader);
  const texts = [...files.values()];
  return zipSync(
    Object.fromEntries(zipPaths([...files.keys()]).map((path, index) => [path, utf8Bytes(texts[index]!)])),
    { mtime: MODIFIED },
  );
}
