#!/usr/bin/env node
import { runCommand } from "./command.ts";
import { diskLoader } from "./disk-loader.ts";

// A reader such as `head` may close the pipe before the plan is through.
process.stdout.on("error", () => process.exit());

process.exitCode = await runCommand(process.argv.slice(2), {
  out: (printed) => process.stdout.write(printed),
  err: (printed) => process.stderr.write(printed),
  readInput: async () => (await import("node:stream/consumers")).text(process.stdin),
  loader: diskLoader(),
  colours: process.stdout.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb",
});
