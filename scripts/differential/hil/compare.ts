import { fileURLToPath } from "node:url";
import { errorsOf, planBodyOf } from "../../../e2e/essentials.ts";
import { diskLoader } from "../../../src/cli/disk-loader.ts";
import { joinLines, load, openSession, type Session } from "../../../src/core/internal.ts";

export const RELEASE = "0.11.14";

const loader = diskLoader(fileURLToPath(new URL("../../../public/schemas", import.meta.url)));

export type Texts = Record<string, string>;

export interface Difference {
  readonly files: Texts;
  readonly real: string;
  readonly simulated: string;
}

export interface Tally {
  readonly cases: number;
  /** Of the cases, those where Terraform gave an error. */
  readonly errors: number;
  readonly differences: readonly Difference[];
}

export async function sessionOf(files: Texts, providers: Texts = {}): Promise<Session> {
  const scenario = { files, terraform: RELEASE, providers };
  return openSession(scenario, await load(scenario, loader), { missingVariables: "error" });
}

export function printedBy(session: Session): string {
  return joinLines(session.plan().lines);
}

/** The plan, or else the first line of each error and of each item that is listed under one. */
export function essenceOf(text: string): string {
  const errors = [...errorsOf(text), ...(text.match(/^\t\* .*/gm) ?? []).sort()];
  // Terraform names the members of a cycle in no fixed order.
  return errors.length > 0 ? errors.join("\n").replaceAll(/^Cycle: .*/gm, "Cycle") : planBodyOf(text);
}
