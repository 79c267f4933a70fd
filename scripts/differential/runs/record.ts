/** Records the cases of a suite in e2e/recordings/runs that have no recording yet. Arguments: SUITE RELEASE... */
import { mkdirSync, writeFileSync } from "node:fs";
import { inWorkingDirectory, type Shell } from "../../real/working-directory.ts";
import { flagsOf, shellQuoted } from "../plans/flags.ts";
import { addressesIn, providersFor, readRecording, readRunCases, recordingOf, RUNS } from "./cases.ts";
import type { RecordedRun, RunCase } from "./cases.ts";

const QUIET = "-no-color -input=false";
const PROGRESS = /^.*: (?:Refreshing state|Reading|Read complete|Preparing import).*\n/gm;

function record(shell: Shell, { files, before, options, outside }: RunCase): RecordedRun {
  const install = (texts: RunCase["files"]): string => {
    const writes = [...texts].map(
      ([path, text]) => `mkdir -p $(dirname ${path}); printf %s ${shellQuoted(text)} >${path}`,
    );
    return `${writes.join("; ")}; terraform init ${QUIET} -plugin-dir=$HOME/plugins >init.log 2>&1 || { cat init.log; exit 1; }`;
  };
  let state: string | undefined;
  if (before.size > 0) {
    const applied = shell(`${install(before)}; terraform apply ${QUIET} -auto-approve`);
    if (applied.status !== 0) return { text: applied.text };
    state = JSON.stringify(JSON.parse(shell("cat terraform.tfstate").text));
  }
  const { status, text: whole } = shell(
    `${outside}\n${install(files)}; terraform plan ${QUIET} ${flagsOf(options)} -out=saved`,
  );
  const text = whole.replaceAll(PROGRESS, "").split(/\n+[─-]{40,}\n+(?:Saved the plan|This plan was saved)/)[0]!;
  if (status !== 0) return { state, text };
  const shown = shell("terraform show -json saved 2>/dev/null");
  const applied =
    state === undefined ? undefined : shell(`terraform apply ${QUIET} saved >log 2>&1; cat terraform.tfstate`);
  return {
    state,
    text,
    json: shown.status === 0 ? shown.text.trim() : undefined,
    left: applied && addressesIn(applied.text),
  };
}

const [suite = "", ...releases] = process.argv.slice(2);
mkdirSync(new URL(suite, RUNS), { recursive: true });
for (const terraform of releases) {
  const earlier = readRecording(suite, terraform);
  const recorded: Record<string, RecordedRun> = {};
  for (const [name, run] of readRunCases(suite)) {
    if (run.releases && !run.releases.includes(terraform)) continue;
    const project = { files: new Map(), terraform, providers: providersFor(suite) };
    recorded[name] = earlier[name] ?? inWorkingDirectory(project, (shell) => record(shell, run));
  }
  writeFileSync(recordingOf(suite, terraform), `${JSON.stringify(recorded, undefined, 1)}\n`);
}
