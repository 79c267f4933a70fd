import type { Path } from "../../../base/index.ts";
import type { Planned } from "../../../providers/index.ts";
import { impliedType } from "../../../schema/index.ts";
import { sensitivePaths } from "../../../state/index.ts";
import {
  holdsMark,
  isWhollyKnown,
  nullValue,
  sameValue,
  unknownValue,
  unmarkedDeep,
  valueAt,
  type Value,
} from "../../../values/index.ts";
import { inconsistencyError, type Inconsistency } from "../apply/inconsistency.ts";
import { invalidPlanProblems } from "../apply/valid-plan.ts";
import { accepts, callFor, validates } from "./calls.ts";
import { isWriteOnly } from "./config.ts";
import { withIgnored } from "./ignore-changes.ts";
import type { ResourceInstance } from "./instance.ts";
import { marked } from "./prior.ts";
import { proposedNew } from "./proposed.ts";
import { restore } from "./restore.ts";

/** What the provider would make of one object. */
export interface Proposal {
  readonly action: "create" | "no-op" | "update" | "replace";
  readonly after: Value;
  readonly replacePaths: readonly Path[];
  /** The configuration that the provider planned from, which for an update has the ignored changes taken back. */
  readonly config: Value;
  readonly legacy: boolean;
  /** What Terraform would object to, if the provider did not use the legacy SDK. Only apply looks for these. */
  readonly tolerated: () => readonly Inconsistency[];
}

const NO_FAULTS: Proposal["tolerated"] = () => [];

export function absent({ model }: ResourceInstance): Value {
  return nullValue(impliedType(model.block));
}

/** Asks the provider for a plan, and for a second one from nothing if the first needs a replacement. Undefined after an error. */
export function planResourceChange(
  resourceInstance: ResourceInstance,
  written: Value,
  prior: Value,
  forced: boolean = false,
): Proposal | undefined {
  const first = validates(resourceInstance, written) ? ask(resourceInstance, written, prior) : undefined;
  if (!first) return undefined;
  if (prior.kind === "null") return { action: "create", replacePaths: [], ...first };

  const replacePaths = first.requiresReplace.filter((path) => changesAt(resourceInstance, path, prior, first.after));
  if (forced || replacePaths.length > 0) {
    const second = ask(resourceInstance, written, absent(resourceInstance));
    return second && { ...second, action: "replace", replacePaths };
  }
  const same =
    isWhollyKnown(first.after) &&
    sameValue(prior, first.after) &&
    sameSensitivity(resourceInstance, prior, first.after);
  return { action: same ? "no-op" : "update", replacePaths, ...first };
}

function ask(
  resourceInstance: ResourceInstance,
  written: Value,
  prior: Value,
): (Omit<Proposal, "action" | "replacePaths"> & Pick<Planned, "requiresReplace">) | undefined {
  const { walk, node, model, provider, address } = resourceInstance;
  const inConfiguration = walk.project.release.does("ignoresInConfiguration");
  const ignoring = { ignoreChanges: node.resource.lifecycle.ignoreChanges, wholeKeys: inConfiguration };
  const config = inConfiguration ? withIgnored(written, prior, { schema: model.block, ...ignoring }) : written;
  const { type, work, config: sent } = callFor(resourceInstance, config);
  const call = { config: sent, prior: unmarkedDeep(prior) };
  const merged = proposedNew(model.block, call.prior, call.config, {
    release: walk.project.release,
    budget: work.budget,
  });
  const proposed = inConfiguration ? merged : withIgnored(merged, call.prior, ignoring);

  const answer = provider.plan({ type, address, work, config: sent, prior: call.prior, proposed });
  if (!accepts(resourceInstance, answer.problems, config)) return undefined;
  const refused = answer.problems.some(({ severity }) => severity === "error");
  const problems =
    refused || model.inferred
      ? NO_FAULTS
      : () => invalidPlanProblems(model.block, call.prior, call.config, answer.planned);
  if (
    !answer.legacy &&
    !walk.report(problems().map((problem) => inconsistencyError("Provider produced invalid plan", address, problem)))
  )
    return undefined;

  // After a refusal that rests on a stand-in there is no answer, so the plan goes on with Terraform's own proposal.
  const answered = !refused
    ? answer.planned
    : prior.kind === "null"
      ? proposedNew(model.block, unknownValue(), call.config)
      : proposed;
  // The legacy SDK may put back what was ignored, for example by filling in a default.
  const planned = answer.legacy || !inConfiguration ? withIgnored(answered, call.prior, ignoring) : answered;
  const after = marked(walk, restore(planned, { address, config, prior }), model);
  return { after, config, legacy: answer.legacy, requiresReplace: answer.requiresReplace, tolerated: problems };
}

/** A provider may name a path that does not change. A write-only one is null on both sides, so it is believed. */
function changesAt({ model }: ResourceInstance, path: Path, prior: Value, planned: Value): boolean {
  const [before, after] = [valueAt(prior, path), valueAt(planned, path)];
  if (isWriteOnly(model, path)) return true;
  if (before?.kind === "null" && after?.kind === "null") return false;
  if (before && after) return !isWhollyKnown(after) || !sameValue(before, after);
  const unknownAbove = path.some((_, length) => valueAt(planned, path.slice(0, length))?.kind === "unknown");
  return unknownAbove || ((before ?? after)?.kind ?? "null") !== "null";
}

/** Becoming sensitive, or ceasing to be, is an update although no value changes. */
function sameSensitivity({ walk }: ResourceInstance, prior: Value, planned: Value): boolean {
  if (!holdsMark(prior, "sensitive") && !holdsMark(planned, "sensitive")) return true;
  return (
    !walk.project.release.does("tracksSensitivity") ||
    JSON.stringify(sensitivePaths(prior)) === JSON.stringify(sensitivePaths(planned))
  );
}
