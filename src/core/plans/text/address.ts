import type { InstanceAddress, InstanceKey, ModuleStep } from "../../state/index.ts";
import { unquoted } from "./printed.ts";

/** A name, or what a reporter has put in its place: `<redacted>`, `***`, `...`. */
const NAME = String.raw`(?:[\p{L}\p{N}_*-]|<[^<>\n]{0,40}>)+`;
const KEY = String.raw`\[(?:"(?:[^"\\\n]|\\.)*"|[^\]"\n]*)\]`;
const STEP = new RegExp(`(${NAME})(${KEY})?`, "gu");

/** The source of a pattern, for the `u` flag, that matches the address of a resource instance. */
export const ADDRESS = String.raw`${NAME}(?:${KEY})?(?:\.${NAME}(?:${KEY})?)+`;

/** An address as it is printed, taken apart. What a report leaves out of it is empty. */
export function readAddress(text: string): InstanceAddress {
  const steps = [...text.matchAll(STEP)].map(([, name, key]) => ({ name: name!, key: keyOf(key) }));
  const module: ModuleStep[] = [];
  while (steps[0]?.name === "module" && steps.length > 2) module.push(steps.splice(0, 2)[1]!);
  const mode = steps[0]?.name === "data" && steps.length > 2 ? "data" : "managed";
  const [type, own] = steps.slice(mode === "data" ? 1 : 0);
  return { module, mode, type: type?.name ?? "", name: own?.name ?? "", key: own?.key };
}

function keyOf(bracketed: string | undefined): InstanceKey {
  const inner = bracketed?.slice(1, -1);
  return inner === undefined ? undefined : /^\d+$/.test(inner) ? Number(inner) : unquoted(inner);
}
