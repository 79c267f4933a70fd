import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export interface Question {
  /** Texts by path from the root module. */
  readonly files: ReadonlyMap<string, string>;
  /** `1.15.5`, or `tofu-1.11.5`. */
  readonly terraform: string;
  readonly providers?: Readonly<Record<string, string>>;
  /** A shell command to run after `terraform init`. Without one, the answer is the plan. */
  readonly shell?: string;
  /** More flags for the runner, such as `--json`. */
  readonly flags?: readonly string[];
}

export interface Answer {
  readonly status: number;
  /** Standard output and standard error together. */
  readonly text: string;
}

/** Asks a real Terraform, through the runner that `WHYPLAN_ORACLE` names. */
export function askOracle({ files, terraform, providers = {}, shell, flags = [] }: Question): Answer {
  const runner = process.env.WHYPLAN_ORACLE;
  if (!runner) throw new Error("Set WHYPLAN_ORACLE to the program that runs real Terraform.");
  const folder = mkdtempSync(join(tmpdir(), "whyplan-"));
  try {
    for (const [path, text] of files) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    const pins = Object.entries(providers).flatMap(([name, version]) => ["--provider", `${name}=${version}`]);
    const args = [folder, "--terraform", terraform, ...pins, ...(shell ? ["--sh", shell] : []), ...flags];
    const result = spawnSync(runner, args, { encoding: "utf8", maxBuffer: 2 ** 28 });
    if (result.error) throw result.error;
    if (result.stdout === "" && result.status !== 0) throw new Error(`The runner failed: ${result.stderr}`);
    return { status: result.status ?? 1, text: result.stdout };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
