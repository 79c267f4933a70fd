import { expect } from "vitest";
import { load, openSession } from "../session/index.ts";
import { loader } from "../session/simulate.testing.ts";
import { disclose } from "./index.ts";

export function scenarioOf(source, rest = {}) {
  return { files: typeof source === "string" ? { "main.tf": source } : source, ...rest };
}

export async function opened(scenario) {
  return openSession(scenario, await load(scenario, loader), { missingVariables: "stand-in" });
}

/** The scenario with the state that applying `earlier`, or else itself, leaves. */
export async function applied(scenario, earlier = scenario) {
  const session = await opened(earlier);
  expect(session.plan().diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  return { ...scenario, files: { ...scenario.files, "terraform.tfstate": session.apply().state } };
}

/** All strings in some data, as they are, and with whatever is Base64 in them decoded. */
export function readable(data) {
  const strings = [];
  JSON.stringify(data, (key, value) => (strings.push(key, typeof value === "string" ? value : ""), value));
  const text = strings.join("\n");
  return `${text}\n${(text.match(/[A-Za-z\d+/]{8,}/g) ?? []).map((run) => Buffer.from(run, "base64")).join("\n")}`;
}

/** Checks that none of the secrets goes out, and that the plan stays the same. */
export async function expectWithheld(scenario, ...secrets) {
  const disclosure = await disclose(scenario, loader);
  const out = readable([disclosure.scenario, disclosure.withheld]);
  expect(secrets.filter((secret) => out.includes(secret))).toEqual([]);
  expect(disclosure.differences).toEqual([]);
  expect(disclosure.withheld).not.toEqual([]);
  return disclosure;
}
