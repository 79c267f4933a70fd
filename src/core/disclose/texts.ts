import stripAnsi from "strip-ansi";
import { cleanText } from "../base/index.ts";
import { STATE_FILE, WORKSPACE_VARIABLE, type Scenario } from "../session/index.ts";

/** One of the texts that a scenario is made of. */
export interface ScenarioText {
  /** A file's path, or for anything else a name that no file has. Ranges in the text use it. */
  readonly id: string;
  /** For a person: `main.tf`, `the value given for var.a`. */
  readonly label: string;
  /** With plain line ends, and for printed output without colours. */
  readonly text: string;
  readonly role: "file" | "state" | "plan" | "report" | "variable" | "environment" | "expression" | "bytes" | "name";
  /** The variable or the attribute that it gives a value to. */
  readonly gives?: string;
}

/** They may stand between a name and its value. A paste may have lost the escape character that begins each. */
function withoutColours(text: string): string {
  return text.includes("[0m") ? stripAnsi(text).replaceAll(/\[[\d;]+m(?!\])/g, "") : text;
}

/** Every text in a scenario passes through here, so a new field of `Scenario` that can hold a value must be added. */
export function mapTexts(scenario: Scenario, change: (text: ScenarioText, saved: string) => string): Scenario {
  const one = (role: ScenarioText["role"], label: string, saved: string, gives?: string): string =>
    change(
      {
        id: role === "file" ? label : `\0${label}`,
        label,
        role,
        gives,
        text: role === "report" || role === "plan" ? withoutColours(cleanText(saved)) : cleanText(saved),
      },
      saved,
    );
  const name = (label: string, text: string): string => one("name", label, text);
  const each = <Item>(
    record: Readonly<Record<string, Item>> | undefined,
    map: (key: string, item: Item) => [string, Item],
  ): Record<string, Item> | undefined =>
    record && Object.fromEntries(Object.entries(record).map(([key, item]) => map(key, item)));
  const path = (text: string): string => name(`the name of ${text}`, text);
  const { files, fileFacts, variables, environment, standIns, drift, reported, plan, workspace } = scenario;

  const changed: Required<Record<keyof Scenario, unknown>> & Scenario = {
    terraform: scenario.terraform,
    providers: scenario.providers,
    cloud: scenario.cloud,
    schemas: scenario.schemas,
    destroy: scenario.destroy,
    outside: scenario.outside?.map(path),
    files: each(files, (key, text) => [
      path(key),
      key === STATE_FILE ? one("state", "the state", text) : one("file", key, text),
    ])!,
    fileFacts: each(fileFacts, (key, facts) => [
      path(key),
      facts.base64 === undefined ? facts : { ...facts, base64: one("bytes", key, facts.base64) },
    ]),
    varFiles: scenario.varFiles?.map(path),
    variables: each(variables, (key, text) => [key, one("variable", `the value given for var.${key}`, text, key)]),
    environment: each(environment, (key, text) => [key, one("environment", `TF_VAR_${key}`, text, key)]),
    standIns: each(standIns, (id, text) => [
      name(`the name of ${id}`, id),
      one("expression", `the stand-in for ${id}`, text, id),
    ]),
    drift: drift?.map(({ address, attributes }) => ({
      address: name(`the drift of ${address}`, address),
      attributes: each(attributes, (key, text) => [
        key,
        one("expression", `the drift of ${address}.${key}`, text, `${address}.${key}`),
      ]),
    })),
    targets: scenario.targets?.map((address) => name(`the target ${address}`, address)),
    replace: scenario.replace?.map((address) => name(`the replacement of ${address}`, address)),
    workspace: workspace && name(WORKSPACE_VARIABLE, workspace),
    reported: reported && one("report", "the report", reported),
    plan: plan && one("plan", "the plan", plan),
  };
  return Object.fromEntries(Object.entries(changed).filter(([, value]) => value !== undefined)) as unknown as Scenario;
}

export function textsOf(scenario: Scenario): ScenarioText[] {
  const texts: ScenarioText[] = [];
  mapTexts(scenario, (text, saved) => (texts.push(text), saved));
  return texts;
}
