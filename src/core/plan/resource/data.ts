import { isWhollyKnown, nullValue, unknownValue, unmarkedDeep, withMarks, type Value } from "../../values/index.ts";
import type { ActionReason } from "../plan.ts";
import { cloudReading } from "../stand-in/cloud-data.ts";
import { holds, PRECONDITION } from "../walk/conditions.ts";
import type { Changes, Reading } from "./changes.ts";
import { meetsPostconditions } from "./managed.ts";
import { marked, priorValue } from "./prior.ts";
import { proposedNew } from "./proposed.ts";
import { restore } from "./restore.ts";
import { accepts, callFor, evaluateConfig, type Subject } from "./subject.ts";
import type { Waits } from "./waits.ts";

/** Reads a data source now, or plans to read it during apply. Undefined after an error. */
export function planData(subject: Subject, changes: Changes, waits: Waits): Value | undefined {
  const { walk, node, model, frame, address, instance } = subject;
  const config = configOf(subject);
  if (!config) return undefined;
  const plan = (after: Value, reason: ActionReason): Value => {
    const stored = walk.project.release.does("deferredReadShowsPrior") ? walk.project.inventory.at(address) : undefined;
    const before = (stored && priorValue(walk, stored, model)) ?? nullValue(config.type);
    const { source: provider, resource } = node;
    changes.add(
      {
        address,
        instance,
        provider,
        schema: model.block,
        action: "read",
        reason,
        before,
        after,
        config,
        replacePaths: [],
        range: resource.range,
      },
      node,
      frame.module,
    );
    return after;
  };

  const known = isWhollyKnown(config);
  const waitsFor = waits.pendingFor(frame.module, changes);
  let value: Value;
  if (!known || waitsFor.length > 0 || waits.always) {
    frame.work.trace?.(
      {
        kind: "read-deferred",
        config,
        waitsFor,
        dependsOn: waitsFor.length > 0 || waits.always ? waits.dependsOn : undefined,
      },
      frame.work.site,
    );
    value = plan(unread(subject, config), known ? "read_because_dependency_pending" : "read_because_config_unknown");
  } else {
    const reading = read(subject, config);
    if (!reading) return undefined;
    changes.readings.set(address, reading);
    value = node.resource.check ? plan(reading.value, "read_because_check_nested") : reading.value;
  }
  return meetsPostconditions(subject, value) ? value : undefined;
}

/** An ephemeral resource is opened in every walk, and leaves nothing in the plan or the state. */
export function openEphemeral(subject: Subject): Value | undefined {
  const config = configOf(subject);
  if (!config) return undefined;
  const value = withMarks(isWhollyKnown(config) ? cloudReading(subject, config).value : unread(subject, config), [
    "ephemeral",
  ]);
  return meetsPostconditions(subject, value) ? value : undefined;
}

export function configOf(subject: Subject): Value | undefined {
  return holds(subject.node.resource.lifecycle.preconditions, PRECONDITION, subject.frame)
    ? evaluateConfig(subject)
    : undefined;
}

function unread({ walk, model, address }: Subject, config: Value): Value {
  const proposed = proposedNew(model.block, unknownValue(), unmarkedDeep(config));
  return marked(walk, restore(proposed, { address, config, reason: "deferred-read" }), model);
}

/** The provider's own answer if it needs no cloud for it. */
export function read(subject: Subject, config: Value): Reading | undefined {
  const { walk, model, provider, address } = subject;
  const call = callFor(subject, config);
  if (!accepts(subject, provider.validate("data", call), config)) return undefined;
  const answer = provider.read(call);
  if (answer && !accepts(subject, answer.problems, config)) return undefined;
  const reading =
    answer?.state.kind === "object"
      ? { value: restore(answer.state, { address, config }), madeUp: false }
      : cloudReading(subject, config);
  return { ...reading, value: marked(walk, reading.value, model) };
}
