import assert from "node:assert";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { loadConfiguration011 } from "../../src/core/config/terraform011/index.ts";
import { loadConfiguration, type Configuration } from "../../src/core/config/index.ts";
import { readCases } from "../../src/core/config/mistakes.testing.ts";
import { decodeLink, encodeLink, LimitExceeded, Release, type Link, type Scenario } from "../../src/core/internal.ts";
import { answer, readReport } from "../../src/core/triage/index.ts";
import { readOutput } from "../../src/core/plans/text/index.ts";
import { loader, sessionFor } from "../schemas.ts";

/** A parser of ours. `run` may refuse its input in any way but one: it must not throw. */
export interface Target {
  readonly samples: () => string[];
  readonly run: (text: string) => unknown;
}

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const LONGEST_SAMPLE = 20_000;

/** The texts of the project's own files whose paths match. */
function texts(pattern: RegExp): string[] {
  const paths = ["e2e", "src"].flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" }).map((path) => join(folder, path)),
  );
  const matching = paths.filter((path) => pattern.test(path)).sort();
  return matching
    .map((path) => readFileSync(join(ROOT, path), "utf8"))
    .filter(({ length }) => length <= LONGEST_SAMPLE);
}

function mistakes(): string[] {
  const cases = readCases(new URL("../../src/core/config/fixtures/mistakes.txt", import.meta.url));
  return [...cases.values()].flatMap((files) => [...files.values()]).filter(Boolean);
}

function configurations(): string[] {
  return [...texts(/\.tf(?:\.json)?$/), ...mistakes()];
}

function oldConfigurations(): string[] {
  const reads = (text: string): boolean =>
    loadConfiguration011(new Map([["main.tf", text]]), new Release("0.11.14")).diagnostics.length === 0;
  return texts(/\.tf$/).filter(reads);
}

function checkLoading(text: string, read: (files: Map<string, string>) => Configuration): void {
  const file = text.startsWith("{") ? "main.tf.json" : "main.tf";
  for (const { range, title } of read(new Map([[file, text]])).diagnostics) {
    if (range)
      assert(
        range.start >= 0 && range.start <= range.end && range.end <= text.length,
        `"${title}" lies outside the text.`,
      );
  }
}

async function plan(scenario: Scenario): Promise<void> {
  (await sessionFor(scenario)).plan();
}

/** The checksum stops nearly every damaged link at the door, so what is inside is damaged too and then wrapped up well. */
function openLink(text: string): void {
  let content: unknown;
  try {
    content = JSON.parse(text);
  } catch {
    return void decodeLink(text);
  }
  decodeLink(encodeLink(content as Link));
}

function links(): string[] {
  const step = { kind: "set-reorders", address: "aws_x.y", attribute: "z", step: "hashed" };
  return texts(/main\.tf$/).flatMap((text) => {
    const link = {
      scenario: { files: { "main.tf": text.slice(0, 200) }, terraform: "1.15.5", providers: { aws: "3.55.0" } },
      step,
    };
    return [encodeLink(link), JSON.stringify(link, null, 1)];
  });
}

export const TARGETS: ReadonlyMap<string, Target> = new Map(
  Object.entries<Target>({
    hcl2: {
      samples: configurations,
      run: (text) => checkLoading(text, (files) => loadConfiguration(files, new Release())),
    },
    hcl1: {
      samples: oldConfigurations,
      async run(text) {
        checkLoading(text, (files) => loadConfiguration011(files, new Release("0.11.14")));
        await plan({ files: { "main.tf": text }, terraform: "0.11.14" });
      },
    },
    state: {
      samples: () => texts(/\.tfstate$/),
      async run(text) {
        for (const terraform of ["1.15.5", "0.11.14"])
          await plan({ files: { "main.tf": "", "terraform.tfstate": text }, terraform });
      },
    },
    "plan-text": { samples: () => texts(/expected\/.*\.txt$/), run: (text) => readOutput(text.split("\n")) },
    "plan-json": {
      samples: () => texts(/plan\.json$|expected\/.*\.json$/),
      run: async (plan) => (await sessionFor({ files: {}, plan })).explain(),
    },
    report: {
      samples: () => texts(/paste\.txt$|main\.tf$|\.error\.txt$/),
      run: async (text) => answer((await readReport(text, loader)).scenario, loader),
    },
    link: { samples: links, run: openLink },
  }),
);

/** What went wrong, if anything did. Passing a limit is a proper refusal. */
export async function failureOf({ run }: Target, text: string): Promise<Error | undefined> {
  try {
    await run(text);
    return undefined;
  } catch (thrown) {
    return thrown instanceof LimitExceeded ? undefined : (thrown as Error);
  }
}
