import { capitalised, groupBy } from "../../base/index.ts";
import { isReplacement, type AppliedChange, type Tolerated } from "../../plans/index.ts";
import type { ProviderNote } from "../../providers/index.ts";
import { SENSITIVE } from "../../render/index.ts";
import { isSequence, keyedPartsOf, partAt, type Value } from "../../values/index.ts";
import { Storyboard, type Drawn } from "../draw/storyboard.ts";
import { windowed } from "../draw/window.ts";
import { counted, listing } from "../draw/words.ts";
import { alike, fingerprint, isEmpty } from "../read/compare.ts";
import { cloudOf } from "../read/eras.ts";
import { secretCopiesOf } from "../read/secrets.ts";
import { perTrace, type EventOf, type Trace } from "../read/trace.ts";
import type { Item, UntoldStory } from "../step.ts";
import { untold } from "./untold.ts";

const MOST_ARGUMENTS = 7;

interface Exchange {
  request?: EventOf<"request-sent">;
  answer?: EventOf<"api-answered">;
}

const exchangesOf = perTrace((trace) => {
  const exchanges = new Map<string, Exchange>();
  for (const { event, site } of trace.events("request-sent", "apply")) {
    if (event.operation !== "delete") exchanges.set(site.address, { request: event });
  }
  for (const { event, site } of trace.events("api-answered", "apply"))
    exchanges.set(site.address, { ...exchanges.get(site.address), answer: event });
  return exchanges;
});

/** What the provider sent for an instance during apply, and what came back. */
export function exchangeOf(trace: Trace, address: string): Exchange {
  return exchangesOf(trace).get(address) ?? {};
}

const warningsByAddress = perTrace(({ history }) =>
  groupBy(history.applied?.toleratedResults ?? [], ({ address }) => address),
);

/** Where an instance's result differed from the plan, and Terraform only logged it. */
export function warningsOn(trace: Trace, address: string): readonly Tolerated[] {
  return warningsByAddress(trace).get(address) ?? [];
}

/** For each changed resource: what is planned, sent, returned and saved. */
export function appliedStories(trace: Trace): UntoldStory[] {
  const changes = trace.history.applied?.changes ?? [];
  return changes.flatMap((applied) => {
    const { address, action, range, instance } = applied.change;
    if (action === "no-op" || instance.mode !== "managed") return [];
    return untold("apply", { address, path: [], range }, `Applying ${address}`, () => applySteps(trace, applied));
  });
}

function applySteps(trace: Trace, { change, saved }: AppliedChange): Drawn {
  const { address, action, before, after, config, range } = change;
  const board = new Storyboard();
  const cloud = cloudOf(trace, address);
  if (after.kind === "null") {
    const verb =
      action === "forget"
        ? "is left as it is, and only taken out of the state"
        : `is deleted in ${cloud}, and taken out of the state`;
    return board
      .column("saved", "The state", [{ id: "resource", text: address, state: "removed" }])
      .step("saved", "Removed", `${address} ${verb}.`, range)
      .done();
  }
  const { request, answer } = exchangeOf(trace, address);
  const names = [...keyedPartsOf(after)]
    .map(([name]) => `${name}`)
    .filter((name) => !isEmpty(partAt(after, name)) || !isEmpty(partAt(saved, name)));
  const written = names.filter(
    (name) =>
      !isEmpty(config && partAt(config, name)) &&
      (action !== "update" || !alike(partAt(before, name), partAt(after, name))),
  );
  const resorted = names.filter((name) => request && inOtherOrder(partAt(after, name), partAt(request.request, name)));
  const noted = [...(request?.notes ?? []), ...(answer?.notes ?? [])].map(({ path }) => `${path[0]}`);
  const filled = names.filter((name) => partAt(after, name)?.kind === "unknown" && !isEmpty(partAt(saved, name)));
  const ranked = [...new Set([...noted, ...resorted, ...written.slice(0, 4), "id", ...written, ...filled, ...names])];
  const copiesSecret = secretCopiesOf(after);
  const column = (key: string, title: string, object: Value): Storyboard => {
    const present = ranked.filter((name) => !isEmpty(partAt(object, name)) || noted.includes(name));
    const item = (name: string): Item => {
      const value = partAt(object, name);
      const secret = trace.isSecret({ address, path: [name] }) || copiesSecret(value);
      const text = !value || isEmpty(value) ? "nothing" : secret ? SENSITIVE : board.text(value);
      const state =
        value?.kind === "unknown" ? "unknown" : key !== "planned" && noted.includes(name) ? "changed" : undefined;
      return { id: name, text: `${name} = ${text}`, state };
    };
    return board.column(key, title, windowed(key, present, new Set(ranked.slice(0, MOST_ARGUMENTS)), item));
  };
  const remarks = (notes: readonly ProviderNote[]): string => notes.map(({ text }) => ` ${text}`).join("");

  const verb = isReplacement(change.action) ? "replaces" : action === "create" ? "creates" : "updates";
  const open = filled.length > 0 ? ` It leaves ${listing(filled, 3)} unknown.` : "";
  column("planned", "Planned", after).step("planned", "Planned", `The plan ${verb} ${address}.${open}`, range);
  if (request) {
    const order =
      resorted.length > 0
        ? ` ${listing(resorted)} ${resorted.length > 1 ? "go" : "goes"} in the provider's order, not the plan's.`
        : "";
    column("sent", `Sent to ${cloud}`, request.request).step(
      "sent",
      "Sent",
      `The provider asks ${cloud} to ${request.operation} it.${order}${remarks(request.notes)}`,
      range,
    );
  }
  if (answer) {
    const gives = filled.length > 0 ? `, and gives ${listing(filled, 3)}, which whyplan makes up` : "";
    column("returned", "Returned", answer.response).step(
      "returned",
      "Returned",
      `${capitalised(cloud)} describes the resource${gives}.${remarks(answer.notes)}`,
    );
  }
  const warnings = warningsOn(trace, address);
  const verdict =
    warnings.length === 0
      ? "It agrees with the plan."
      : `It differs from the plan in ${listing([...new Set(warnings.map(({ path }) => `${path[0]}`))], 3)}. From a provider on the legacy SDK, Terraform tolerates that and logs ${counted(warnings.length, "warning")}.`;
  const caption =
    saved.kind === "null"
      ? "Apply fails, and nothing is saved."
      : `Terraform checks the result and saves it in the state. ${verdict}`;
  return column("saved", "Saved", saved).step("saved", "Saved", caption).done();
}

function inOtherOrder(planned: Value | undefined, sent: Value | undefined): boolean {
  if (planned?.kind !== "set" || !sent || !isSequence(sent) || planned.items.some((item) => !("value" in item)))
    return false;
  return (
    sent.items.length === planned.items.length &&
    sent.items.some((item, index) => fingerprint(item) !== fingerprint(planned.items[index]))
  );
}
