import type { Finding } from "../../explain/index.ts";
import { hasCode, type Loader, type Scenario, type Session } from "../../session/index.ts";
import type { Answer } from "../results.ts";
import { describeError, errorsOf, opened } from "../simulation.ts";
import { checkedFixes } from "./fixes.ts";
import { readPosts } from "./posts.ts";
import { questionsFor } from "./questions.ts";
import { rankFindings } from "./rank.ts";
import { reproduction } from "./reproduce.ts";

/** Each fix costs a simulation. Later findings get theirs from `checkedFixes`, when they are looked at. */
const MOST_FINDINGS_WITH_FIXES = 10;

/**
 * All that can be said about a scenario and, if it has one, the report that it came from. Its `session`, if one is at
 * hand, must have been opened with `missingVariables: "stand-in"`.
 */
export async function answer(scenario: Scenario, loader: Loader, session?: Session): Promise<Answer> {
  session ??= await opened(scenario, loader);
  const { outcome, releases, diagnostics } = session.plan();
  const posts = await readPosts(scenario, loader);
  const findings: Finding[] = [];
  for (const finding of rankFindings(session, scenario, posts)) {
    const checks = finding.basis === "simulated" && findings.length < MOST_FINDINGS_WITH_FIXES;
    findings.push({ ...finding, fixes: checks ? await checkedFixes(scenario, finding, loader, session) : [] });
  }
  const simulated = hasCode(scenario);
  const shown = posts.find(({ output }) => output.errors.length + output.plans.length > 0)?.output;
  const reproduced = simulated && shown ? reproduction(shown, session, scenario) : undefined;
  const refused = outcome === "refused" && findings.length === 0;
  return {
    releases,
    findings,
    errors: simulated ? errorsOf(session).map((error) => describeError(error, scenario)) : [],
    refusal: refused
      ? diagnostics.map((diagnostic) => `${describeError(diagnostic, scenario)}. ${diagnostic.detail}`).join("\n")
      : undefined,
    reproduction: reproduced,
    questions: findings.length === 0 && posts.length > 0 ? questionsFor(scenario, posts) : [],
    assumptions: simulated ? session.explain().assumptions : [],
  };
}
