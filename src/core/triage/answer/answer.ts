import type { Assumption, Diagnostic } from "../../base/index.ts";
import type { Cause, Finding } from "../../explain/index.ts";
import { filesOf, hasCode, STATE_FILE, type Loader, type Scenario, type Session } from "../../session/index.ts";
import { FixChecker } from "../fixes/check.ts";
import type { Answer, CheckedFixes } from "../results.ts";
import { describeError, errorsOf, findingKey, opened } from "../simulation.ts";
import { readPosts } from "./posts.ts";
import { questionsFor } from "./questions.ts";
import { rankFindings, type Ranking } from "./rank.ts";
import { repairedErrorTest } from "./repaired.ts";
import { reproduction } from "./reproduce.ts";

/** The number of resource instances that are simulated to check fixes. Later fixes are checked when they are looked at. */
const FIX_ALLOWANCE = 400;

/**
 * All that can be said about a scenario and, if it has one, the report that it came from. Its `session`, if one is at
 * hand, must have been opened with `missingVariables: "stand-in"`.
 */
export async function answer(scenario: Scenario, loader: Loader, session?: Session): Promise<Answer> {
  session ??= await opened(scenario, loader);
  const { outcome, releases, diagnostics } = session.plan();
  const posts = await readPosts(scenario, loader);
  const ranking = rankFindings(session, scenario, posts);
  const { lead } = ranking;
  const simulated = hasCode(scenario);
  const own = simulated || scenario.plan !== undefined ? session.explain() : undefined;
  // A reported plan is the real one, whatever the simulation gives. A reported error has no plan.
  const { causes: all = [], checked } = (lead && scenario.plan === undefined ? lead.plans.at(-1) : own) ?? {};
  // Without the reporter's state the simulation creates everything, which says nothing of the plan that they got.
  const isStateless = !lead && posts[0]?.said.complains && !(STATE_FILE in filesOf(scenario)) && !scenario.plan;
  const causes = isStateless ? all.filter(({ kind }) => kind !== "added") : all;

  const withFixes = fixChecking(simulated ? new FixChecker(session, loader, FIX_ALLOWANCE) : undefined);
  // The allowance goes first to what a reply leads with.
  const first = posts.length > 0 ? undefined : await withFixes<Cause>(causes);
  const findings = await withFixes(ranking.findings);
  const [errors, doubts] = simulated ? ownErrors(session, scenario, ranking) : [[], []];
  // A report whose code cannot be simulated still gets its questions.
  const isUnsupported = posts.length > 0 && (!own || diagnostics.some(({ unsupported }) => unsupported));
  const refused = outcome === "refused" && findings.length === 0 && !isUnsupported;
  return {
    releases,
    causes: first ?? (await withFixes<Cause>(causes)),
    findings,
    aside: await withFixes(ranking.aside),
    checked,
    errors: errors.map((error) => describeError(error, scenario)),
    unexplained: findings.some(({ shows }) => shows === "error")
      ? []
      : [...new Set(lead?.post.output.errors.map(({ title }) => title))],
    refusal: refused
      ? diagnostics.map((diagnostic) => `${describeError(diagnostic, scenario)}. ${diagnostic.detail}`).join("\n")
      : undefined,
    reproduction: simulated && lead ? reproduction(lead.post.output, session, scenario) : undefined,
    questions:
      findings.length === 0 && posts.length > 0
        ? questionsFor(scenario, posts, lead !== undefined && causes.length > 0)
        : [],
    assumptions: [...(own?.assumptions ?? []), ...doubts],
  };
}

/** Replaces proposed fixes with checked ones. A cause that is a finding too is checked once. */
function fixChecking(
  checker: FixChecker | undefined,
): <F extends Finding>(found: readonly F[]) => Promise<(F & CheckedFixes)[]> {
  const results = new Map<string, CheckedFixes>();
  return async (found) => {
    const checked = [];
    for (const finding of found) {
      const key = `${findingKey(finding)} ${finding.address} ${finding.attribute}`;
      if (checker && finding.fixes.length > 0 && !results.has(key)) results.set(key, await checker.check(finding));
      checked.push({ ...finding, ...(results.get(key) ?? { fixes: [], rejected: [] }) });
    }
    return checked;
  };
}

/** The simulation's errors that the reporter would get too, and as assumptions those that come from reading the report. */
function ownErrors(session: Session, scenario: Scenario, { lead }: Ranking): [Diagnostic[], Assumption[]] {
  const errors = errorsOf(session);
  if (scenario.reported === undefined) return [errors, []];
  const reported = lead?.post.output.errors;
  const restsOnRepair = repairedErrorTest(filesOf(scenario));
  const isOwn = (error: Diagnostic): boolean =>
    reported?.some(({ title }) => error.title.includes(title)) ||
    (reported?.length !== 0 && !error.unsupported && !restsOnRepair(error));
  const doubts = errors
    .filter((error) => !isOwn(error))
    .map((error, index) => ({
      id: `not-reported:${index}`,
      text: `The simulation stops at ${describeError(error, scenario)}. ${error.unsupported ? error.detail : "That comes from what the report leaves out, and is not the reporter's error."}`,
    }));
  return [errors.filter(isOwn), doubts];
}
