import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fromWire } from "../../../src/harvest/declared/wire.ts";
import { primitiveOf } from "../../../src/harvest/model.ts";
import { completed } from "../../../src/harvest/plugin/data.ts";
import { Plugin } from "../../../src/harvest/plugin/plugin.ts";
import { Answers } from "../../../src/harvest/probes/answers.ts";
import { Session } from "../../../src/harvest/probes/session.ts";
import { Random } from "../../differential/random.ts";
import { toHcl, withBodies } from "../types/bodies.ts";
import type { Job } from "../types/job.ts";
import { Writer, type Judge } from "../types/writer.ts";
import { commonTypes } from "./common-types.ts";
import { slipOf } from "./slips.ts";

/** Writes a job's resources to values.tf. The runner starts it inside an empty network namespace. */
const { provider, program, seed, count, folder } = JSON.parse(readFileSync("job.json", "utf8")) as Job & {
  program: string;
};

const SLIPS_OF_AN_ARGUMENT = 5;
/** Lists of allowed values are the easy case and by far the commonest, so they may be only this share of the refusals. */
const LISTED_SHARE = 0.25;

const environment = { HOME: process.cwd(), TF_LOG_SDK: "off", GOGC: "300", ARM_PROVIDER_ENHANCED_VALIDATION: "false" };
const plugin = await Plugin.start(program, environment);
const schemas = fromWire(await plugin.call("Schemas", {}));
await plugin.stop();
const session = new Session({ program, environment }, new Answers(join(folder, "answers")));
const random = new Random(seed);
const found: Record<"listed" | "refused" | "accepted", string[]> = { listed: [], refused: [], accepted: [] };

for (const type of commonTypes(provider).filter((name) => schemas.has(name))) {
  const fields = withBodies(schemas.get(type)!.body);
  const writer = new Writer(provider, fields, random);
  const judge: Judge = async (config) => {
    const { errors, crashed } = await session.validate("managed", type, completed(fields, config));
    return { errors: errors.toSorted(), weight: crashed ? 100 : errors.length };
  };
  if ((await writer.write(judge)) !== undefined) continue;
  const resource = (): string => `resource "${type}" "NAME" {\n${toHcl(fields, writer.config)}}\n`;
  found.accepted.push(resource());
  for (const { body, field } of writer.sites().filter((site) => /string|number/.test(primitiveOf(site.field) ?? ""))) {
    const given = body[field.name];
    const [first] = [given].flat();
    if (typeof first !== "string" && typeof first !== "number") continue;
    const tried: { text: string; error: string | undefined }[] = [];
    for (const slip of new Set(Array.from({ length: SLIPS_OF_AN_ARGUMENT }, () => slipOf(first, random)))) {
      if (slip === first) continue;
      body[field.name] = Array.isArray(given) ? [slip] : slip;
      tried.push({ text: resource(), error: (await judge(writer.config)).errors[0] });
    }
    body[field.name] = given!;
    // An argument that refuses nothing has no validator, and so what it accepts shows nothing.
    if (tried.every(({ error }) => error === undefined)) continue;
    for (const { text, error } of tried)
      found[error === undefined ? "accepted" : /one of|Valid Values/.test(error) ? "listed" : "refused"].push(text);
  }
}
await session.stop();

const listed = random.shuffled(found.listed).slice(0, count * LISTED_SHARE);
const chosen = [...listed, ...random.shuffled(found.refused).slice(0, count - listed.length), ...found.accepted];
writeFileSync(join(folder, "values.tf"), chosen.map((text, index) => text.replace('"NAME"', `"v${index}"`)).join("\n"));
