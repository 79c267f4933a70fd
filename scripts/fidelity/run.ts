import { mkdirSync } from "node:fs";
import { parseArgs } from "node:util";
import type { Catalog } from "../../src/core/internal.ts";
import { cacheFolder } from "../../src/harvest/conda.ts";
import { loader } from "../schemas.ts";
import type { Job } from "./types/job.ts";

interface Comparison {
  /** Begins the name of the folder in which each job's answers are kept. */
  readonly name: string;
  readonly usage: string;
  readonly defaultCount: number;
  readonly measure: (job: Job, showDiffs: boolean) => Promise<void>;
}

/** Reads the command line, and measures each provider release that it names. */
export async function runComparison({ name, usage, defaultCount, measure }: Comparison): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      seed: { type: "string", default: "1" },
      count: { type: "string", default: String(defaultCount) },
      diff: { type: "boolean", default: false },
      help: { type: "boolean" },
    },
  });
  if (values.help) return console.log(usage);
  const catalog = (await loader("catalog.json")) as Catalog;
  for (const wanted of positionals.length > 0 ? positionals : ["aws", "google", "azurerm"]) {
    const [provider = "", version = catalog[provider]!.at(-1)!.version] = wanted.split("=");
    const folder = cacheFolder("whyplan-fidelity", `${name}-${provider}-${version}-${values.seed}-${values.count}`);
    mkdirSync(folder, { recursive: true });
    await measure({ provider, version, seed: Number(values.seed), count: Number(values.count), folder }, values.diff);
  }
}
