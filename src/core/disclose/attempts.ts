import type { Scenario } from "../session/index.ts";
import type { Secrets } from "./find/index.ts";
import { differences } from "./outline.ts";
import { Rewriting, type Manner } from "./rewriting.ts";
import type { Simulated } from "./simulated.ts";
import { textsOf } from "./texts.ts";

export type Simulate = (scenario: Scenario) => Promise<Simulated>;

/** Each is tried only if those before it change the plan. */
export const MANNERS: readonly Manner[] = [
  { style: "plain", wordsInCode: true },
  { style: "plain", wordsInCode: false },
  { style: "alike", wordsInCode: true },
  { style: "alike", wordsInCode: false },
];

/** A value may be computed from one that is computed from a secret, and each such link takes a round. */
const MOST_ROUNDS = 4;

interface Attempt {
  readonly rewriting: Rewriting;
  readonly scenario: Scenario;
  readonly simulated: Simulated;
  readonly differences: readonly string[];
}

/** The first manner of replacing the secrets that keeps the plan or, if none does, the one that tells least about them. */
export async function bestAttempt(
  read: Scenario,
  secrets: Secrets,
  real: Simulated,
  simulate: Simulate,
): Promise<Attempt> {
  const attempts: Attempt[] = [];
  for (const manner of MANNERS) {
    const rewriting = new Rewriting(read, secrets, manner);
    const { scenario, simulated } = await settled(rewriting, read, real, simulate);
    const attempt = { rewriting, scenario, simulated, differences: differences(real, simulated, rewriting.concealer) };
    if (attempt.differences.length === 0) return attempt;
    attempts.push(attempt);
  }
  return attempts[0]!;
}

async function settled(
  rewriting: Rewriting,
  read: Scenario,
  real: Simulated,
  simulate: Simulate,
): Promise<Pick<Attempt, "scenario" | "simulated">> {
  const plan = real.planned()?.plan;
  let [scenario, simulated] = [read, real];
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const next = rewriting.write();
    const isSame = haveSameTexts(next, scenario);
    if (isSame && round > 0) break;
    [scenario, simulated] = [next, isSame ? simulated : await simulate(next)];
    const shared = simulated.planned()?.plan;
    if (plan && shared) rewriting.learn(plan, shared);
  }
  return { scenario, simulated };
}

function haveSameTexts(one: Scenario, other: Scenario): boolean {
  const others = textsOf(other);
  return textsOf(one).every(({ text }, index) => text === others[index]?.text);
}
