import { loader } from "../core/session/simulate.testing.ts";
import { runCommand } from "./command.ts";

/** Runs the command in this process. */
export async function whyplan(args, input = "", environment = {}) {
  const result = { status: 0, out: "", err: "" };
  result.status = await runCommand(args, {
    out: (text) => (result.out += text),
    err: (text) => (result.err += text),
    readInput: async () => input,
    environment,
    loader,
    colours: false,
  });
  return result;
}
