import { disclose, type Disclosure } from "../core/disclose/index.ts";
import type { Call } from "./arguments.ts";
import type { Input } from "./input.ts";
import type { Terminal } from "./terminal.ts";

const MOST_LISTED = 30;

/** Takes a scenario through the door as the flags say, and lists on standard error what stays behind. */
export async function discloseFor(
  { flags }: Call,
  { scenario, memory }: Input,
  terminal: Terminal,
): Promise<Disclosure> {
  const disclosure = await disclose(scenario, terminal.loader, { withSecrets: flags["with-secrets"], memory });
  const { withheld, differences } = disclosure.share({ title: flags.title, note: flags.note });
  const listed = withheld
    .toSorted((a, b) => Number(b.kind === "outside") - Number(a.kind === "outside"))
    .slice(0, MOST_LISTED);
  const lines = [
    ...listed.map(({ where, what }) => `Withheld: ${where}: ${what}.`),
    withheld.length > listed.length && `Withheld: ${withheld.length - listed.length} more.`,
    withheld.some(({ kind }) => kind === "outside") &&
      "To let files outside the project travel, name a folder that holds them with --root.",
    ...differences.map((difference) => `Warning: ${difference}`),
  ];
  for (const line of lines) if (line) terminal.err(`${line}\n`);
  return disclosure;
}
