import { triaged } from "../../../triage/triage.testing.ts";
import { EXPLANATIONS } from "./explanations/index.ts";

export const UPDATE = '  # acme_disk.a will be updated in-place\n  ~ resource "acme_disk" "a" {';
export const REPLACE = '  # acme_disk.a must be replaced\n-/+ resource "acme_disk" "a" {';
export const cut = (heading, ...lines) => `\n\n${heading}\n${lines.map((line) => `      ${line}\n`).join("")}`;
export const whole = (heading, ...lines) => `${cut(heading, ...lines)}    }\n`;

/** The causes that the first finding names, in its order. */
export async function causesOf(text, name) {
  const { summary } = (await triaged(text)).findings[0];
  const place = ([, { cause }]) => summary.indexOf(cause(name).slice(1));
  return Object.entries(EXPLANATIONS)
    .filter((entry) => place(entry) >= 0)
    .toSorted((a, b) => place(a) - place(b))
    .map(([key]) => key)
    .join(" ");
}

export const RECURS = "This shows on every plan.";
export const IMPORTED = "After I imported it, the plan wants this.";
export const UPGRADED = "We upgraded the provider, and now it wants this.";
export const BY_HAND = "I changed it in the console, and now it wants this.";
