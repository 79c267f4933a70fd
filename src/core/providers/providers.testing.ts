import { startWork } from "../base/index.ts";
import { HARVESTED_PROVIDERS, manifestOf, Release } from "../releases/index.ts";
import { joinLines } from "../render/index.ts";
import { schemasFor } from "../schema/schemas.testing.ts";
import { sessionFor } from "../session/simulate.testing.ts";
import { createProvider, loadProviderParts } from "./index.ts";

export const PARTS = Object.assign({}, ...HARVESTED_PROVIDERS.map((name) => manifestOf(name).parts));
export const providerParts = await loadProviderParts(Object.keys(PARTS));

export function providerFor(type, release) {
  const name = type.split("_")[0];
  return createProvider({
    name,
    release,
    schemas: schemasFor([type]),
    providerParts,
    cloud: {},
    terraform: new Release(),
  });
}

/** Work that keeps what it is told. */
export function recordingWork() {
  const events = [];
  const assumptions = [];
  const work = startWork("plan", {
    trace: (event) => events.push(event),
    assume: ({ text }) => assumptions.push(text),
  });
  return { work, events, assumptions };
}

/** The plan for a configuration, and the state that applying it leaves. */
export async function planned(text, { state, ...scenario } = {}) {
  const session = await sessionFor({ "main.tf": text, ...(state && { "terraform.tfstate": state }) }, scenario);
  const plan = session.plan();
  const json = JSON.parse(session.planJson() ?? "{}");
  return {
    session,
    text: joinLines(plan.lines),
    errors: plan.diagnostics.filter(({ severity }) => severity === "error").map(({ title }) => title),
    assumptions: plan.assumptions.map((assumption) => assumption.text),
    change: json.resource_changes?.at(-1)?.change,
    output: json.output_changes?.result?.after,
  };
}

export async function applied(text, scenario) {
  const { session } = await planned(text, scenario);
  const { state, lines, next } = session.apply();
  const instance = JSON.parse(state).resources?.at(-1)?.instances[0];
  return { state, instance, saved: instance?.attributes, text: joinLines(lines), next: next && joinLines(next.lines) };
}

/** The plan for the second configuration, after the first was applied. */
export async function edited(before, after, scenario) {
  return planned(after, { ...scenario, state: (await applied(before, scenario)).state });
}

export function aws(release, more) {
  return { providers: { aws: release }, ...more };
}
