import type { Harvest } from "../../../src/harvest/model.ts";
import { completed, type Body, type Data } from "../../../src/harvest/plugin/data.ts";
import type { Asking } from "../../../src/harvest/probes/session.ts";
import { Random } from "../../differential/random.ts";
import { proposal, savedAfter, sensitivePaths, toHcl, withBodies } from "./bodies.ts";
import { textFor } from "./values.ts";
import { Writer, type Judge } from "./writer.ts";

export type Stage = "create" | "update";

/** One resource to plan, or why the type has none. */
export interface Question {
  readonly config?: string;
  /** Its entry in a state file. */
  readonly state?: unknown;
  readonly edit?: string;
  readonly leftOut?: string;
}

export interface Sample extends Record<Stage, Question> {
  readonly type: string;
}

export function drawTypes(schemas: Harvest, seed: number, count: number): string[] {
  const types = [...schemas.keys()].filter((key) => key.includes("_") && !key.includes("."));
  return new Random(seed).shuffled(types).slice(0, count);
}

export async function writeSample(type: string, schemas: Harvest, asking: Asking, seed: number): Promise<Sample> {
  const provider = type.split("_")[0]!;
  const { body, version = 0 } = schemas.get(type)!;
  const fields = withBodies(body);
  const random = new Random(seed);
  const writer = new Writer(provider, fields, random);
  const hcl = (): string => `resource "${type}" "sample" {\n${toHcl(fields, writer.config)}}\n`;
  let planned: Body = {};
  const judge =
    (prior: Body | null): Judge =>
    async (written) => {
      const config = completed(fields, written);
      const { errors, crashed } = await asking.validate("managed", type, config);
      if (crashed || errors.length > 0) return { errors: errors.toSorted(), weight: 100 * Math.max(1, errors.length) };
      const answer = await asking.plan(type, prior, prior ? proposal(fields, prior, config) : config, config);
      if ("errors" in answer) return { errors: answer.errors, weight: Math.max(1, answer.errors.length) };
      planned = answer.planned;
      return { errors: [], weight: 0 };
    };

  const refused = await writer.write(judge(null));
  if (refused !== undefined) return { type, create: { leftOut: refused }, update: { leftOut: refused } };
  const create = { config: hcl() };
  await judge(null)(writer.config);
  const created = planned;
  // Some types parse what is in their state, and then made-up texts will not do.
  const texts = [
    (name: string): Data => textFor(provider, name, random),
    (name: string): Data => (name === "id" ? "orders" : null),
  ];
  for (const textOf of texts) {
    const attributes = savedAfter(fields, created, textOf);
    const edit = await writer.edit(judge(attributes));
    if (edit === undefined) continue;
    const instances = [
      { schema_version: version, attributes, sensitive_attributes: sensitivePaths(fields, attributes) },
    ];
    const state = {
      mode: "managed",
      type,
      name: "sample",
      provider: `provider["registry.terraform.io/hashicorp/${provider}"]`,
      instances,
    };
    return { type, create, update: { config: hcl(), state, edit } };
  }
  return { type, create, update: { leftOut: "The provider refused every edit." } };
}

export function stateFile(questions: readonly Question[]): Record<string, string> {
  const resources = questions.flatMap(({ state }) => state ?? []);
  const state = { version: 4, terraform_version: "1.15.5", serial: 1, lineage: "sample", outputs: {}, resources };
  return resources.length > 0 ? { "terraform.tfstate": JSON.stringify(state, null, 1) } : {};
}
