/** `npm run bench -- [PART...] [--module FOLDER] [--embed FOLDER]... [--built FOLDER]` measures the built package. See docs/speed.md. */
import { existsSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { diskLoader } from "../../src/cli/disk-loader.ts";
import { diskFolder } from "../../src/cli/folder.ts";
import { gather } from "../../src/core/internal.ts";
import { compareWithTerraform, type Configuration } from "./against-terraform.ts";
import { network, resources } from "./configurations.ts";
import { measureEmbeds } from "./embeds.ts";
import { measureExplaining } from "./explaining.ts";
import { measurePage } from "./page.ts";
import { measureRefusals } from "./refusals.ts";
import { measureScaling } from "./scaling.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    built: { type: "string", default: "dist/node" },
    module: { type: "string" },
    embed: { type: "string", multiple: true, default: [] },
  },
});
const built = resolve(values.built);
if (!existsSync(join(built, "cli.js"))) throw new Error(`${built} holds no built package. Run npm run build first.`);

const configurations: Configuration[] = [
  { name: "1 resource", files: resources(1) },
  { name: "100 resources", files: resources(100), holdsCommand: true },
  { name: "200 resources", files: resources(200) },
  { name: "1,000 resources", files: resources(1_000), holdsCommand: true, isLarge: true },
];
if (values.module)
  configurations.push({
    name: "The module",
    files: network((await gather(diskFolder(values.module), {}, diskLoader())).files),
  });

const PARTS = new Map<string, () => Promise<void>>([
  ["terraform", () => compareWithTerraform(built, configurations)],
  ["explain", () => measureExplaining(built)],
  ["scaling", () => measureScaling(built)],
  ["limits", () => measureRefusals(built)],
  ["page", () => measurePage(join(built, "../site"))],
  ["embeds", () => measureEmbeds(join(built, "../site"), values.embed)],
]);
if (!positionals.every((name) => PARTS.has(name))) throw new Error(`Name any of: ${[...PARTS.keys()].join(", ")}.`);

console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}, load ${loadavg()[0]!.toFixed(1)}`);
for (const [name, run] of PARTS) if (positionals.length === 0 || positionals.includes(name)) await run();
