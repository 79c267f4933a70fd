import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Scenario } from "../../src/core/internal.ts";
import { medianCost, type Cost } from "./median.ts";

const REPORTS_PEAK = 'data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))';

/** The whole process of one call, in a folder with these files: the median of five. */
export function commandCost(
  built: string,
  { files, terraform, providers = {} }: Scenario,
  [command, path]: readonly [string, string] = ["plan", "."],
): Cost {
  const pins = Object.entries(providers).flatMap(([name, release]) => ["--provider", `${name}=${release}`]);
  const flags = terraform ? ["--terraform", terraform, ...pins] : pins;
  const folder = mkdtempSync(join(tmpdir(), "whyplan-"));
  try {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    return medianCost(5, () => runCommand(built, [command, join(folder, path), ...flags]));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function runCommand(built: string, call: readonly string[]): Cost {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, ["--import", REPORTS_PEAK, join(built, "cli.js"), ...call], {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    // Where this is set, Node reads the certificates before it starts any program.
    env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined },
  });
  const milliseconds = performance.now() - start;
  if (status !== 0) throw new Error(`whyplan gives no answer:\n${stderr}`);
  return { milliseconds, peakBytes: Number(stderr.trim().split("\n").at(-1)) * 1024 };
}
