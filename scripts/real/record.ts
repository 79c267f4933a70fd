import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { realChanges, realPlan } from "./plan.ts";
import { inWorkingDirectory } from "./working-directory.ts";

interface Case {
  /** The release of Terraform under `terraform`, and of each provider under its name. */
  readonly runs: readonly ({ readonly terraform: string } & Readonly<Record<string, string>>)[];
}

/** Fills a case's `expected` folder with what the real binaries print for each run of its case.json. Gives the names. */
export function record(folder: string): string[] {
  const { runs } = JSON.parse(readFileSync(join(folder, "case.json"), "utf8")) as Case;
  const files = new Map(
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((path) => !/^(expected\/|case\.json$)/.test(path) && statSync(join(folder, path)).isFile())
      .map((path) => [path, readFileSync(join(folder, path))]),
  );
  const recorded = new Map<string, string>();
  for (const { terraform, ...providers } of runs) {
    const label = [terraform, ...Object.entries(providers).map((pin) => pin.join("-"))].join("+");
    inWorkingDirectory({ files, terraform, providers }, (shell) => {
      const { status, text } = realPlan(shell);
      const changes = status === 0 ? realChanges(shell) : undefined;
      recorded.set(`${label}.${status === 0 ? "plan" : "error"}.txt`, text);
      if (changes) recorded.set(`${label}.plan.json`, changes);
    });
  }
  const expected = join(folder, "expected");
  rmSync(expected, { recursive: true, force: true });
  mkdirSync(expected);
  for (const [name, text] of recorded) writeFileSync(join(expected, name), text);
  return [...recorded.keys()];
}
