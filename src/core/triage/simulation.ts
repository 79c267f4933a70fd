import { isFailure, positionAt, type Diagnostic } from "../base/index.ts";
import { withoutKeys, type Finding } from "../explain/index.ts";
import type { Plan } from "../plans/index.ts";
import {
  filesOf,
  load,
  openSession,
  PlanSession,
  type Loader,
  type Memory,
  type Scenario,
  type Session,
  type StepName,
} from "../session/index.ts";

/** Triage never stops at a variable without a value. Variants of one scenario share a `memory`. */
export async function opened(scenario: Scenario, loader: Loader, memory?: Memory): Promise<Session> {
  return openSession(scenario, await load(scenario, loader, { memory }), { missingVariables: "stand-in", memory });
}

class PlainSession extends PlanSession {
  changes(): Plan | undefined {
    return this.unlessRefused(() => this.plain().planning.plan);
  }
}

/** The plan alone, which takes a fraction of the time of its explanation. Undefined past a limit. */
export async function plainPlan(scenario: Scenario, loader: Loader): Promise<Plan | undefined> {
  return new PlainSession(scenario, await load(scenario, loader), { missingVariables: "stand-in" }).changes();
}

/** Without its modules and its keys, since a report may show a module's code apart from its call. */
export function localAddress(address: string): string {
  return withoutKeys(address).replace(/^(?:module\.[\w-]+\.)+(?=.)/, "");
}

export function topAttribute(attribute: string): string {
  return attribute.split(/[.[]/)[0]!;
}

/** Equal for one finding in two simulations, however its instances and blocks are numbered. */
export function findingKey({ kind, address, attribute }: StepName): string {
  return `${kind} ${withoutKeys(address)} ${topAttribute(attribute)}`;
}

export function findingIn(session: Session, name: StepName): Finding | undefined {
  const { findings, causes } = session.explain();
  return [...findings, ...causes].find((finding) => findingKey(finding) === findingKey(name));
}

/** Terraform's own errors, of the plan or else of the apply. Those that rest on a stand-in are not its own. */
export function errorsOf(session: Session): Diagnostic[] {
  const planned = session.plan().diagnostics.filter(isFailure);
  return planned.length > 0 ? planned : (session.history()?.applied?.diagnostics.filter(isFailure) ?? []);
}

export function describeError({ title, range }: Diagnostic, scenario: Scenario): string {
  if (!range) return title;
  return `${title} (${range.file} line ${positionAt(filesOf(scenario).get(range.file) ?? "", range.start).line})`;
}
