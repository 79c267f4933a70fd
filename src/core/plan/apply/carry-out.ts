import { at, error } from "../../base/index.ts";
import type { Saved } from "../../providers/index.ts";
import { isWhollyKnown, nullValue, sameValue, unmarkedDeep, type Value } from "../../values/index.ts";
import type { ResourceChange, Tolerated } from "../plan.ts";
import type { ProviderCalls } from "../resource/as-written.ts";
import { accepts, callFor, membersFor, step } from "../resource/calls.ts";
import { configOf, meetsPostconditions } from "../resource/config.ts";
import { marked } from "../resource/prior.ts";
import { absent, propose, type Proposal } from "../resource/propose.ts";
import { restore } from "../resource/restore.ts";
import type { Subject } from "../resource/subject.ts";
import { filledIn } from "../stand-in/fill.ts";
import { providerFor } from "../walk/provider-blocks.ts";
import type { Walk } from "../walk/walk.ts";
import { incompatibilities } from "./compatible.ts";
import { describeInconsistency, inconsistencyError, type Inconsistency } from "./inconsistency.ts";
import type { Ledger } from "./ledger.ts";

const DEPOSED_KEY = "00000001";

/** Carries out one instance's change, and gives the object that is saved. Undefined after an error. */
export function applyManaged(subject: Subject, change: ResourceChange, ledger: Ledger): Value | undefined {
  const { walk, node, address, provider } = subject;
  const written = configOf(subject);
  if (!written) return undefined;
  if (change.action === "no-op") {
    ledger.save(subject, change.after);
    if (change.importId !== undefined) ledger.done.push({ change, saved: change.after });
    return meetsPostconditions(subject, change.after) ? change.after : undefined;
  }

  if (change.action === "delete-then-create" && !remove(walk, change, provider, ledger)) return undefined;
  // All that can still be unknown is what an error resting on a stand-in left behind.
  const config = filledIn(written, { id: address, name: node.resource.type });
  const prior = change.action === "update" ? change.before : absent(subject);
  const final = finalPlan(subject, change, config, prior, ledger);
  if (!final) return undefined;
  if (change.action === "create-then-delete") ledger.depose(address, DEPOSED_KEY);
  const saved = send(subject, change, final, prior, ledger);
  if (saved && change.action === "create-then-delete")
    remove(walk, { ...change, deposed: DEPOSED_KEY }, provider, ledger);
  return saved && meetsPostconditions(subject, saved) ? saved : undefined;
}

/** The provider plans again now that the unknowns are known. It may not go back on what the saved plan showed. */
function finalPlan(
  subject: Subject,
  change: ResourceChange,
  config: Value,
  prior: Value,
  ledger: Ledger,
): Proposal | undefined {
  const { walk, address } = subject;
  const final = propose(subject, config, prior);
  if (!final) return undefined;
  tolerate(ledger, subject, "plan", final.tolerated, config);
  const title = "Provider produced inconsistent final plan";
  const problems = differences(subject, "plan", change.after, final.after).map((problem) =>
    inconsistencyError(title, address, problem),
  );
  if (final.action === "replace")
    problems.push(
      error(
        title,
        `${address} was planned as an update, but with the values now known its provider wants to replace it.`,
      ),
    );
  return walk.report(problems) ? final : undefined;
}

function send(
  subject: Subject,
  change: ResourceChange,
  final: Proposal,
  prior: Value,
  ledger: Ledger,
): Value | undefined {
  const { walk, address } = subject;
  const { serial } = walk.project.inventory.state;
  const inputs = [final.config, final.after, prior, serial];
  const answer = step(subject, "apply", inputs, () => answerTo(subject, final, prior, serial));
  // A plan starts with a refresh, which is not simulated, so what it would find is what is kept.
  const { state: saved, refreshed: kept = saved, problems } = answer;
  const succeeded = accepts(subject, problems, final.config);
  ledger.done.push({ change, saved: kept });
  if (kept.kind !== "null") ledger.save(subject, kept, !succeeded && prior.kind === "null");
  if (!succeeded) return undefined;

  if (!isWhollyKnown(saved) || saved.kind === "null") {
    const left = saved.kind === "null" ? "no object" : "an unknown value";
    return void walk.refuse(
      "Provider returned invalid result object after apply",
      `The provider left ${left} for ${address}.`,
    );
  }
  const found = differences(subject, "result", final.after, saved);
  if (final.legacy) tolerate(ledger, subject, "result", () => found, final.after);
  else if (
    !walk.report(
      found.map((problem) => inconsistencyError("Provider produced inconsistent result after apply", address, problem)),
    )
  )
    return undefined;
  return saved;
}

/** With its marks and origins put back. */
function answerTo(subject: Subject, { config, after }: Proposal, prior: Value, serial: number): Saved {
  const { walk, model, provider, address } = subject;
  const members = membersFor(subject);
  const call = {
    prior: unmarkedDeep(prior),
    planned: unmarkedDeep(after),
    serial,
    ...callFor(subject, config, members),
  };
  // An update of nothing but sensitivity never reaches the provider.
  const unchanged = prior.kind !== "null" && isWhollyKnown(after) && sameValue(prior, after);
  const { state, refreshed, problems }: Saved = unchanged
    ? { state: call.planned, problems: [] }
    : provider.apply(call);
  const restored = (value: Value): Value =>
    marked(walk, restore(value, { address, config, prior }, members, "restore result"), model);
  return { state: restored(state), refreshed: refreshed && restored(refreshed), problems };
}

function differences(subject: Subject, check: Tolerated["check"], expected: Value, actual: Value): Inconsistency[] {
  if (expected === actual) return [];
  const { walk, model } = subject;
  const placeholders = walk.project.release.does("unknownDynamicBlock") === "placeholder";
  return step(subject, check === "plan" ? "check plan" : "check result", [expected, actual], () =>
    incompatibilities(
      model.block,
      expected,
      actual,
      { placeholders, budget: walk.work.budget },
      membersFor(subject),
      check,
    ),
  );
}

function tolerate(
  ledger: Ledger,
  { address, node }: Subject,
  check: Tolerated["check"],
  problems: () => readonly Inconsistency[],
  whole: Value,
): void {
  const { source: provider } = node;
  ledger.tolerate(check, () =>
    problems().map((problem) => {
      const { path, expected, actual } = problem;
      return { address, provider, check, path, problem: describeInconsistency(problem, whole), expected, actual };
    }),
  );
}

/** Destroys or forgets an object that the configuration no longer asks for. */
export function destroy(walk: Walk, change: ResourceChange, ledger: Ledger): void {
  if (change.action === "forget") ledger.remove(change.address, change.deposed);
  else if (!remove(walk, change, providerFor(change.provider, walk.project.input), ledger)) return;
  ledger.done.push({ change, saved: change.after });
}

function remove(
  walk: Walk,
  { address, instance, before, deposed, range }: ResourceChange,
  provider: ProviderCalls,
  ledger: Ledger,
): boolean {
  const nothing = nullValue(before.type);
  const { serial } = walk.project.inventory.state;
  const work = at(walk.work, { address });
  const { problems } = provider.apply({
    type: instance.type,
    address,
    config: nothing,
    prior: unmarkedDeep(before),
    planned: nothing,
    serial,
    work,
  });
  if (!walk.report(problems.map(({ severity, title, detail }) => ({ severity, title, detail, range, address }))))
    return false;
  ledger.remove(address, deposed);
  return true;
}
