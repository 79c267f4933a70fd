import { version } from "../../package.json";
import { LimitExceeded } from "../core/internal.ts";
import { HELP, readArguments, type Call } from "./arguments.ts";
import { plan } from "./plan.ts";
import { Refusal } from "./refusal.ts";
import type { Terminal } from "./terminal.ts";

async function dispatch(call: Call, terminal: Terminal): Promise<number> {
  switch (call.command) {
    case "plan":
      return plan(call, terminal);
    case "link":
      return (await import("./link.ts")).link(call, terminal);
    case "explain":
      return (await import("./explain.ts")).explain(call, terminal);
    case "serve":
      return (await import("./serve.ts")).serve(call, terminal);
    default:
      terminal.out(call.command === "version" ? `${version}\n` : HELP);
      return 0;
  }
}

/** Gives the exit status. */
export async function runCommand(args: readonly string[], terminal: Terminal): Promise<number> {
  try {
    return await dispatch(readArguments(args), terminal);
  } catch (problem) {
    // Node's own errors, for a flag or a file, have a code and say what is wrong.
    const isExpected =
      problem instanceof Refusal || problem instanceof LimitExceeded || (problem instanceof Error && "code" in problem);
    terminal.err(
      isExpected
        ? `whyplan: ${problem.message}\n`
        : `whyplan failed on this input, which is a bug in whyplan:\n${(problem as Error).stack}\n`,
    );
    return 2;
  }
}
