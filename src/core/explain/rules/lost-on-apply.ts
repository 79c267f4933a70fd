import type { Path, PathStep } from "../../base/index.ts";
import { isReplacement, type ResourceChange } from "../../plans/index.ts";
import { isRecord, isSequence, partAt, type Value } from "../../values/index.ts";
import { causeFromSuspects } from "../causes/from-suspects.ts";
import { Storyboard, type Drawn } from "../draw/storyboard.ts";
import { excerpt } from "../draw/window.ts";
import type { Fix, Suspect } from "../finding.ts";
import { perInquiry } from "../inquiry.ts";
import { argumentOf, nextChange, notesOn } from "../read/changes.ts";
import { alike, fingerprint, isEdit, isEmpty } from "../read/compare.ts";
import { cloudOf, providerFixes } from "../read/eras.ts";
import type { Argument } from "../read/flow.ts";
import type { Trace } from "../read/trace.ts";
import type { Rule } from "../rule.ts";
import type { Item } from "../step.ts";
import { exchangeOf, warningsOn } from "../stories/apply.ts";
import { nameOf } from "../stories/untold.ts";
import { fix, insertion } from "./edits.ts";

const detect = perInquiry(({ trace }) => (trace ? lostOnApply(trace) : []));

/** A configured value does not get into the state: the provider drops it, or does not read it back. */
export const rule: Rule = { kind: "lost-on-apply", rank: 50, detect, cause: causeFromSuspects("lost", detect) };

/** An argument that was planned with one value and saved with another. */
interface Loss {
  readonly argument: Argument;
  readonly planned: Value;
  readonly saved: Value | undefined;
  readonly secret: boolean;
  /** The plan after apply, if it asks for the value again. */
  readonly again?: ResourceChange;
  /** The line that Terraform logs. */
  readonly problem?: string;
}

/**
 * The result of apply differs from the plan, and Terraform tolerates it; or it differs from the first refresh on,
 * which Terraform does not check. The legacy SDK does that all the time with null and empty, so only a value that was
 * configured counts. A reordered or split list has its own finding.
 */
function lostOnApply(trace: Trace): Suspect[] {
  const changes = trace.history.applied?.changes ?? [];
  return changes.flatMap(({ change, saved }) => {
    const logged = warningsOn(trace, change.address);
    const names = new Set(
      [...logged, ...notesOn(trace, { address: change.address, path: [] })].flatMap(({ path }) => path[0] ?? []),
    );
    return [...names].flatMap((name) => {
      const problem = logged.find(({ path }) => path[0] === name)?.problem;
      return lossIn(trace, change, name, partAt(saved, name), problem);
    });
  });
}

function lossIn(
  trace: Trace,
  change: ResourceChange,
  name: PathStep,
  saved: Value | undefined,
  problem?: string,
): Suspect | [] {
  // What was unknown in the first plan, such as a new resource's id, shows in the next.
  const first = partAt(change.after, name);
  const later = first?.kind === "unknown" && nextChange(trace, change.address);
  const planned = later ? partAt(later.after, name) : first;
  if (!planned || isEmpty(change.config && partAt(change.config, name)) || !isLoss(planned, saved)) return [];
  const argument = argumentOf(trace, change, [name]);
  const effects = notesOn(trace, argument).map(({ effect }) => effect);
  const next = nextChange(trace, change.address);
  const again = next && asksAgain(next, name) ? next : undefined;
  if (effects.includes("split") || (!again && !effects.includes("dropped"))) return [];
  return suspect({ argument, planned, saved, again, problem, secret: trace.isSecret(argument, planned, saved) }, trace);
}

function isLoss(planned: Value, saved: Value | undefined): boolean {
  if (isEmpty(planned) || planned.kind === "unknown" || alike(planned, saved)) return false;
  const pieces = (value: Value | undefined): string =>
    value && isSequence(value)
      ? value.items
          .flatMap((item) => fingerprint(item).replaceAll('"', "").split(","))
          .sort()
          .join()
      : fingerprint(value);
  return pieces(planned) !== pieces(saved);
}

function asksAgain(change: ResourceChange, name: PathStep): boolean {
  return isEdit(change) && !alike(partAt(change.before, name), partAt(change.after, name));
}

function suspect(loss: Loss, trace: Trace): Suspect {
  const { argument, saved, again } = loss;
  const name = nameOf(argument);
  const tell: Suspect["tell"] = () => {
    const cause = notesOn(trace, argument)[0]?.text ?? `The provider saves ${name} with another value than it planned.`;
    return {
      title: isEmpty(saved)
        ? `The plan shows ${name}, but apply loses ${name.endsWith("s") ? "them" : "it"}`
        : `Apply saves ${name} differently from the plan`,
      summary: `${cause} Terraform lets the difference pass${again ? ", and the next plan asks for the value again" : ""}.`,
      layer: "provider",
      shows: "apply",
      fixes: fixes(trace, argument),
      ...draw(loss, trace),
    };
  };
  return { argument, tell };
}

function draw({ argument, planned, saved, secret, again, problem }: Loss, trace: Trace): Drawn {
  const board = new Storyboard(secret);
  const name = nameOf(argument);
  const { address } = argument;
  const parts = (value: Value | undefined): [string, Value, string?][] => {
    if (!value || isEmpty(value)) return [];
    if (isRecord(value)) return [...value.entries].map(([key, entry]) => [`key ${key}`, entry, key]);
    return isSequence(value) ? value.items.map((item, index) => [`e${index}`, item]) : [["value", value]];
  };
  const items = (key: string, value: Value | undefined): Item[] =>
    isEmpty(value)
      ? [{ id: "none", text: `no ${name}`, state: "error", from: items("planned", planned).map(({ id }) => id) }]
      : excerpt(key, parts(value), ([id, part, note], index) =>
          board.item(secret ? `e${index}` : id, part, { note: secret ? undefined : note }),
        );
  const shown = (value: Value | undefined): string => (!value || isEmpty(value) ? `no ${name}` : board.text(value));

  board.column("planned", "Planned", items("planned", planned));
  board.step("planned", "Planned", `The plan promises ${name} = ${board.text(planned)}.`, argument.range);

  const { request, answer } = exchangeOf(trace, address);
  const cloud = cloudOf(trace, address);
  const remark = (notes: readonly { path: Path; text: string }[]): string =>
    notes
      .filter(({ path }) => path[0] === name)
      .map(({ text }) => `${text} `)
      .join("");
  if (request) {
    board.column("sent", `Sent to ${cloud}`, items("sent", partAt(request.request, name)));
    board.step(
      "sent",
      "Sent",
      `${remark(request.notes)}The request carries ${shown(partAt(request.request, name))}.`,
      argument.range,
    );
  }
  if (answer) {
    board.column("returned", "Returned", items("returned", partAt(answer.response, name)));
    board.step(
      "returned",
      "Returned",
      `${remark(answer.notes)}Reading the resource back gives ${shown(partAt(answer.response, name))}.`,
    );
  }
  board.column(answer ? "returned" : "saved", answer ? "Returned and saved" : "Saved", items("returned", saved));
  const logged = problem && !secret ? ` (${board.derived(problem)})` : "";
  const verdict = !problem
    ? "That comes from a refresh, which Terraform does not hold against the plan."
    : `That breaks the plan's promise, but from a provider on the legacy SDK Terraform tolerates it, and only logs a warning${logged}.`;
  board.step("saved", "Saved", `The state gets ${shown(saved)}. ${verdict}`);
  if (again) {
    const kept = new Set(items("kept", saved).map(({ text, note }) => `${note} ${text}`));
    const markMissing = (item: Item): Item =>
      item.state || kept.has(`${item.note} ${item.text}`) ? item : { ...item, state: "added" };
    board.column("next", "The next plan", items("next", planned).map(markMissing));
    board.step(
      "next",
      "Next plan",
      `Nothing was edited, yet the next plan ${isReplacement(again.action) ? "replaces" : "updates"} the resource to set ${name}.`,
      argument.range,
    );
  }
  return board.done();
}

/** The provider's note knows the release that mends it, and an argument that avoids it. */
function fixes(trace: Trace, argument: Argument): Fix[] {
  const provider = trace.typeName(argument.address)?.provider;
  const body = trace.source.resource(argument.address)?.body.range;
  return notesOn(trace, argument).flatMap(({ fixedIn, avoidedBy }) => [
    ...(provider && fixedIn ? providerFixes(trace, provider, fixedIn) : []),
    ...(body && avoidedBy && !body.file.endsWith(".json")
      ? [fix(`Set ${avoidedBy}`, insertion(body, body.start + 1, `\n  ${avoidedBy}`))]
      : []),
  ]);
}
