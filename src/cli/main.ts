#!/usr/bin/env node
import { setFlagsFromString } from "node:v8";
import { runCommand } from "./command.ts";
import { diskLoader } from "./disk-loader.ts";

// A run is over in a second or two, which is too soon for the costly part of V8's optimising to pay for itself.
setFlagsFromString("--no-turbo-inlining");

// A reader such as `head` may close the pipe before the plan is through.
process.stdout.on("error", () => process.exit());

process.exitCode = await runCommand(process.argv.slice(2), {
  out: (printed) => process.stdout.write(printed),
  err: (printed) => process.stderr.write(printed),
  readInput: async () => (await import("node:stream/consumers")).text(process.stdin),
  loader: diskLoader(),
  colours: process.stdout.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb",
});
