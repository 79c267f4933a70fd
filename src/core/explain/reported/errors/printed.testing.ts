import { triaged } from "../../../triage/triage.testing.ts";

export const error = (title, source, detail, values: string[] = [], block = 'resource "acme_disk" "a"') =>
  `Error: ${title}\n\n  on main.tf line 3, in ${block}:\n   3:   ${source}\n${
    values.length > 0 ? `    ├────────────────\n${values.map((line) => `    │ ${line}\n`).join("")}` : ""
  }\n${detail}\n\n`;
export const first = async (text) => (await triaged(text)).findings[0];
export const NO_ELEMENT = "The given key does not identify an element in this collection value.";
export const NO_ATTRIBUTE = 'This object has no argument, nested block, or exported attribute named "zone".';
export const UNKNOWN = 'The "count" value depends on resource attributes that cannot be determined until apply.';
