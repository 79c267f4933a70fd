// Plans Downloads with real Terraform, before and after their fix, and holds that against the promised plan.
// An argument is a lesson's id, or a file with a report, which is minimised first. Without any, all lessons are tried.
import { existsSync, readFileSync } from "node:fs";
import { runnerImport } from "vite";
import { errorsOf, planBodyOf } from "../../e2e/essentials.ts";
import { applyFix, joinLines, NEWEST_RELEASE, RECORDED_RELEASES, run, type Scenario } from "../../src/core/internal.ts";
import { hasCode, type Fix } from "../../src/core/light.ts";
import { nearestVersion } from "../../src/core/releases/index.ts";
import { answer, downloadFiles, minimise, readReport, withReleases } from "../../src/core/triage/index.ts";
import { fixFor, type Lesson } from "../../src/lessons/lesson.ts";
import { loader } from "../schemas.ts";
import { askOracle } from "./oracle.ts";

/** A release that has no binary is tried as the nearest that has one. */
async function verdictOn(written: Scenario): Promise<string> {
  const terraform = nearestVersion(
    written.terraform ?? NEWEST_RELEASE,
    RECORDED_RELEASES.filter((id) => !id.startsWith("tofu")),
  );
  const scenario = withReleases(written, { terraform });
  const { releases, lines, outcome, assumptions } = await run(scenario, loader, {
    explain: false,
    missingVariables: "stand-in",
  });
  const hasBinaries = !assumptions.some(({ text }) => text.includes("is not harvested"));
  if (releases.tool === "pulumi" || !hasBinaries) return "no binary";
  const real = askOracle({ files: await downloadFiles(scenario, loader), ...releases });
  const essence = (text: string): string => (outcome === "errors" ? errorsOf(text).join("\n") : planBodyOf(text));
  if (essence(real.text) === essence(joinLines(lines)) && real.status === Number(outcome === "errors"))
    return `identical on ${terraform}`;
  process.exitCode = 1;
  return `DIFFERENT\n--- real\n${real.text}--- whyplan\n${joinLines(lines)}`;
}

async function compare(name: string, scenario: Scenario, fix: Fix | undefined): Promise<void> {
  console.log(`${name}: ${await verdictOn(scenario)}`);
  if (fix) console.log(`${name}, fixed: ${await verdictOn(applyFix(scenario, fix))}`);
}

async function compareReport(file: string): Promise<void> {
  const { scenario } = await readReport(readFileSync(file, "utf8"), loader);
  const [finding] = (await answer(scenario, loader)).findings;
  if (finding?.basis !== "simulated") throw new Error(`${file} has no simulated finding to minimise for.`);
  const smallest = (await minimise(scenario, finding, loader)).scenario;
  const kept = (await answer(smallest, loader)).findings.find(({ kind }) => kind === finding.kind);
  if (!kept) throw new Error(`Minimising ${file} lost its finding.`);
  await compare(file, smallest, kept.fixes[0]);
}

async function compareLesson(lesson: Lesson): Promise<void> {
  const { id, scenario } = lesson;
  const fix = fixFor(lesson, scenario, (await answer(scenario, loader)).findings);
  if (lesson.fix?.title && !fix) throw new Error(`The fix of ${id} is not offered.`);
  await compare(id, scenario, fix);
}

const names = process.argv.slice(2);
const ids = names.filter((name) => !existsSync(name));
for (const file of names.filter(existsSync)) await compareReport(file);
if (names.length === 0 || ids.length > 0) {
  const { module } = await runnerImport<{ LESSONS: readonly Lesson[] }>("./src/lessons/index.ts");
  const simulated = module.LESSONS.filter(({ scenario }) => hasCode(scenario) && scenario.plan === undefined);
  for (const id of ids.length > 0 ? ids : simulated.map((lesson) => lesson.id)) {
    const lesson = simulated.find((each) => each.id === id);
    if (!lesson) throw new Error(`${id} is neither a file nor a lesson with a configuration.`);
    await compareLesson(lesson);
  }
}
