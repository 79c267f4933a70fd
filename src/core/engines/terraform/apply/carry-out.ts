import { at, error } from "../../../base/index.ts";
import type { ResourceChange, Tolerated } from "../../../plans/index.ts";
import type { Saved } from "../../../providers/index.ts";
import { isWhollyKnown, nullValue, sameValue, unmarkedDeep, type Value } from "../../../values/index.ts";
import type { ProviderCalls } from "../resource/as-written.ts";
import { accepts, callFor } from "../resource/calls.ts";
import { configOf, meetsPostconditions } from "../resource/config.ts";
import type { ResourceInstance } from "../resource/instance.ts";
import { marked } from "../resource/prior.ts";
import { absent, planResourceChange, type Proposal } from "../resource/propose.ts";
import { restore } from "../resource/restore.ts";
import { withoutAccidents } from "../stand-in/accidents.ts";
import { filledIn } from "../stand-in/fill.ts";
import { providerFor } from "../walk/provider-blocks.ts";
import type { Walk } from "../walk/walk.ts";
import { assertObjectCompatible } from "./compatible.ts";
import { describeInconsistency, inconsistencyError, type Inconsistency } from "./inconsistency.ts";
import type { WorkingState } from "./working-state.ts";

const DEPOSED_KEY = "00000001";

/** Carries out one instance's change, and gives the object that is saved. Undefined after an error. */
export function applyManaged(
  resourceInstance: ResourceInstance,
  change: ResourceChange,
  workingState: WorkingState,
): Value | undefined {
  const { walk, node, address, provider } = resourceInstance;
  const written = configOf(resourceInstance);
  if (!written) return undefined;
  if (change.action === "no-op") {
    workingState.save(resourceInstance, change.after);
    if (change.importId !== undefined) workingState.done.push({ change, saved: change.after });
    return meetsPostconditions(resourceInstance, change.after) ? change.after : undefined;
  }

  if (change.action === "delete-then-create" && !remove(walk, change, provider, workingState)) return undefined;
  // Only an expression that tripped over a stand-in can still be unknown.
  const wanted = { id: address, name: node.resource.type };
  const config = filledIn(withoutAccidents(written, change.config, wanted), wanted);
  const prior = change.action === "update" ? change.before : absent(resourceInstance);
  const final = finalPlan(resourceInstance, change, config, prior, workingState);
  if (!final) return undefined;
  if (change.action === "create-then-delete") workingState.depose(address, DEPOSED_KEY);
  const saved = send(resourceInstance, change, final, prior, workingState);
  if (saved && change.action === "create-then-delete")
    remove(walk, { ...change, deposed: DEPOSED_KEY }, provider, workingState);
  return saved && meetsPostconditions(resourceInstance, saved) ? saved : undefined;
}

/** The provider plans again now that the unknowns are known. It may not go back on what the saved plan showed. */
function finalPlan(
  resourceInstance: ResourceInstance,
  change: ResourceChange,
  config: Value,
  prior: Value,
  workingState: WorkingState,
): Proposal | undefined {
  const { walk, address } = resourceInstance;
  const final = planResourceChange(resourceInstance, config, prior);
  if (!final) return undefined;
  tolerate(workingState, resourceInstance, "plan", final.tolerated, config);
  const title = "Provider produced inconsistent final plan";
  const problems = differences(resourceInstance, change.after, final.after).map((problem) =>
    inconsistencyError(title, address, problem),
  );
  if (final.action === "replace")
    problems.push(
      error(
        title,
        `${address} was planned as an update, but with the values now known its provider wants to replace it.`,
        undefined,
        {
          code: "inconsistent-plan",
          name: address,
          reason: "changed the planned action from Update to DeleteThenCreate",
        },
      ),
    );
  return walk.report(problems) ? final : undefined;
}

function send(
  resourceInstance: ResourceInstance,
  change: ResourceChange,
  final: Proposal,
  prior: Value,
  workingState: WorkingState,
): Value | undefined {
  const { walk, address } = resourceInstance;
  const { serial } = walk.project.priorState.state;
  const answer = answerTo(resourceInstance, final, prior, serial);
  // A plan starts with a refresh, which is not simulated, so what it would find is what is kept.
  const { state: saved, refreshed: kept = saved, problems } = answer;
  const succeeded = accepts(resourceInstance, problems, final.config);
  workingState.done.push({ change, saved: kept });
  if (kept.kind !== "null") workingState.save(resourceInstance, kept, !succeeded && prior.kind === "null");
  if (!succeeded) return undefined;

  if (!isWhollyKnown(saved) || saved.kind === "null") {
    const left = saved.kind === "null" ? "no object" : "an unknown value";
    return void walk.refuse(
      "Provider returned invalid result object after apply",
      `The provider left ${left} for ${address}.`,
    );
  }
  const found = differences(resourceInstance, final.after, saved);
  if (final.legacy) tolerate(workingState, resourceInstance, "result", () => found, final.after);
  else if (
    !walk.report(
      found.map((problem) => inconsistencyError("Provider produced inconsistent result after apply", address, problem)),
    )
  )
    return undefined;
  return saved;
}

/** With its marks and origins put back. */
function answerTo(
  resourceInstance: ResourceInstance,
  { config, after }: Proposal,
  prior: Value,
  serial: number,
): Saved {
  const { walk, model, provider, address } = resourceInstance;
  const call = {
    prior: unmarkedDeep(prior),
    planned: unmarkedDeep(after),
    serial,
    ...callFor(resourceInstance, config),
  };
  // An update of nothing but sensitivity never reaches the provider.
  const unchanged = prior.kind !== "null" && isWhollyKnown(after) && sameValue(prior, after);
  const { state, refreshed, problems }: Saved = unchanged
    ? { state: call.planned, problems: [] }
    : provider.apply(call);
  const restored = (value: Value): Value => marked(walk, restore(value, { address, config, prior }), model);
  return { state: restored(state), refreshed: refreshed && restored(refreshed), problems };
}

function differences(resourceInstance: ResourceInstance, expected: Value, actual: Value): Inconsistency[] {
  if (expected === actual) return [];
  const { walk, model } = resourceInstance;
  const placeholders = walk.project.release.does("unknownDynamicBlock") === "placeholder";
  return assertObjectCompatible(model.block, expected, actual, { placeholders, budget: walk.work.budget });
}

function tolerate(
  workingState: WorkingState,
  { address, node }: ResourceInstance,
  check: Tolerated["check"],
  problems: () => readonly Inconsistency[],
  whole: Value,
): void {
  const { source: provider } = node;
  workingState.tolerate(check, () =>
    problems().map((problem) => {
      const { path, expected, actual } = problem;
      return { address, provider, check, path, problem: describeInconsistency(problem, whole), expected, actual };
    }),
  );
}

/** Destroys or forgets an object that the configuration no longer asks for. */
export function destroy(walk: Walk, change: ResourceChange, workingState: WorkingState): void {
  if (change.action === "forget") workingState.remove(change.address, change.deposed);
  else if (!remove(walk, change, providerFor(change.provider, walk.project.input), workingState)) return;
  workingState.done.push({ change, saved: change.after });
}

function remove(
  walk: Walk,
  { address, instance, before, deposed, range }: ResourceChange,
  provider: ProviderCalls,
  workingState: WorkingState,
): boolean {
  const nothing = nullValue(before.type);
  const { serial } = walk.project.priorState.state;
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
  workingState.remove(address, deposed);
  return true;
}
