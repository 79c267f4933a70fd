// Plans each lesson's Download, before and after its fix, with real Terraform, and holds that against the promised plan.
import { runnerImport } from "vite";
import { errorsOf, planBodyOf } from "../../e2e/essentials.ts";
import { applyFix, joinLines, NEWEST_RELEASE, RECORDED_RELEASES, run, type Scenario } from "../../src/core/internal.ts";
import { nearestVersion } from "../../src/core/releases/index.ts";
import { answer, downloadFiles, withReleases } from "../../src/core/triage/index.ts";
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
  const { releases, lines, outcome, assumptions } = await run(scenario, loader, { explain: false });
  const hasBinaries = !assumptions.some(({ text }) => text.includes("is not harvested"));
  if (releases.tool === "pulumi" || !hasBinaries) return "no binary";
  const real = askOracle({ files: await downloadFiles(scenario, loader), ...releases });
  const essence = (text: string): string => (outcome === "errors" ? errorsOf(text).join("\n") : planBodyOf(text));
  if (essence(real.text) === essence(joinLines(lines)) && real.status === Number(outcome === "errors"))
    return `identical on ${terraform}`;
  process.exitCode = 1;
  return `DIFFERENT\n--- real\n${real.text}--- whyplan\n${joinLines(lines)}`;
}

const { module } = await runnerImport<{ LESSONS: readonly Lesson[] }>("./src/lessons/index.ts");
const only = process.argv.slice(2);
for (const lesson of module.LESSONS.filter(({ id }) => only.length === 0 || only.includes(id))) {
  const { id, scenario } = lesson;
  const fix = fixFor(lesson, scenario, (await answer(scenario, loader)).findings);
  if (!fix) throw new Error(`The fix of ${id} is not offered.`);
  console.log(`${id}: ${await verdictOn(scenario)}`);
  console.log(`${id}, fixed: ${await verdictOn(applyFix(scenario, fix))}`);
}
