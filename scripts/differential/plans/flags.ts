import type { PlanOptions } from "../../../src/core/plans/index.ts";
import type { Release } from "../../../src/core/releases/index.ts";
import { formatAddress, readState } from "../../../src/core/state/index.ts";
import type { Random } from "../random.ts";

export function shellQuoted(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

/** The options as they are typed after `terraform plan`. */
export function flagsOf({ targets = [], replace = [], destroy }: PlanOptions): string {
  const flags = [...targets.map((one) => `-target=${one}`), ...replace.map((one) => `-replace=${one}`)];
  return [...flags, ...(destroy ? ["-destroy"] : [])].map(shellQuoted).join(" ");
}

/** Flags that name what the files declare, or what their state holds. */
export function randomFlags(files: ReadonlyMap<string, string>, random: Random, release: Release): PlanOptions {
  const parsed = readState(files.get("terraform.tfstate"));
  const stored = parsed.ok ? parsed.state.objects.map(({ instance }) => formatAddress(instance)) : [];
  const blocks = [...files.values()].flatMap((text) => [...text.matchAll(/^resource "(\w+)" "(\w+)"/gm)]);
  const addresses = [...stored, ...blocks.map(([, type, name]) => `${type}.${name}`)];
  const some = (): string[] => (addresses.length > 0 ? random.several(1, 3, () => random.pick(addresses)) : []);
  const choices: PlanOptions[] = [{ targets: some() }, { targets: some(), destroy: true }, { destroy: true }];
  if (release.does("replaceFlag")) choices.push({ replace: some() }, { replace: some(), targets: some() });
  return random.pick(choices);
}
