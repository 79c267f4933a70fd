import { version } from "../../package.json";
import { LimitExceeded, UnreadableFile } from "../core/internal.ts";
import { HELP, readArguments, type Call } from "./arguments.ts";
import { COMMANDS } from "./commands.ts";
import { Refusal } from "./refusal.ts";
import type { Terminal } from "./terminal.ts";

async function dispatch(call: Call, terminal: Terminal): Promise<number> {
  const command = COMMANDS[call.command];
  if (command) return (await command.load())(call, terminal);
  terminal.out(call.command === "version" ? `${version}\n` : HELP);
  return 0;
}

/** Gives the exit status. */
export async function runCommand(args: readonly string[], terminal: Terminal): Promise<number> {
  try {
    return await dispatch(readArguments(args), terminal);
  } catch (problem) {
    // Node's own errors, for a flag or a file, have a code and say what is wrong.
    const isExpected =
      [Refusal, LimitExceeded, UnreadableFile].some((kind) => problem instanceof kind) ||
      (problem instanceof Error && "code" in problem);
    terminal.err(
      isExpected
        ? `whyplan: ${(problem as Error).message}\n`
        : `whyplan failed on this input, which is a bug in whyplan:\n${(problem as Error).stack}\n`,
    );
    return 2;
  }
}
