import CRC32 from "crc-32";
import { recorded } from "../../releases/index.ts";
import type { Value } from "../../values/index.ts";
import { get, itemsOf, textOf, textsOf } from "../access.ts";
import type { DataRead, Model } from "../model.ts";

const listOf = (value: Value): string =>
  `[${textsOf(value)
    .map((text) => `"${text}"`)
    .join(", ")}]`;

function ruleText(rule: Value): string {
  const lines = [`capabilities = ${listOf(get(rule, "capabilities"))}`];
  for (const name of ["required_parameters", "subscribe_event_types"])
    if (itemsOf(get(rule, name)).length > 0) lines.push(`${name} = ${listOf(get(rule, name))}`);
  for (const name of ["allowed_parameter", "denied_parameter"]) {
    const entries = itemsOf(get(rule, name)).map(
      (one) => `  "${textOf(get(one, "key"))}" = ${listOf(get(one, "value"))}`,
    );
    if (entries.length > 0) lines.push(`${name}s = {`, ...entries.sort(), "}");
  }
  for (const name of ["min_wrapping_ttl", "max_wrapping_ttl"])
    if (textOf(get(rule, name))) lines.push(`${name} = "${textOf(get(rule, name))}"`);
  const description = textOf(get(rule, "description"));
  return `${description && `# ${description}\n`}path "${textOf(get(rule, "path"))}" {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;
}

function readDocument({ config }: DataRead): Record<string, unknown> {
  const hcl = itemsOf(get(config, "rule")).map(ruleText).join("\n");
  return { hcl, id: String(CRC32.str(hcl) >>> 0) };
}

export const MODEL: Model = {
  entries: [{ types: ["data.vault_policy_document"], evidence: recorded("vault 5.9.0"), read: readDocument }],
};
