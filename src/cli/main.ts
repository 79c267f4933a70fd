#!/usr/bin/env node
import { setFlagsFromString } from "node:v8";
import { runCommand } from "./command.ts";
import { diskLoader } from "./disk-loader.ts";
import { readStream } from "./text.ts";

// A run is over in a second or two, which is too soon for the costly part of V8's optimising to pay for itself.
setFlagsFromString("--no-turbo-inlining");
// So every function gets the cheap compiler at once, and must run six times as long before it gets the costly one.
setFlagsFromString("--always-sparkplug");
// Later releases of V8 lack this flag, and would print an error.
if (process.versions.node.startsWith("20.")) setFlagsFromString("--interrupt-budget=400000");

process.stdout.on("error", ({ code, message }: NodeJS.ErrnoException) => {
  // A reader such as `head` may close the pipe before the plan is through.
  if (code === "EPIPE") process.exit();
  process.stderr.write(`whyplan: The output could not be written: ${message}\n`);
  process.exit(2);
});
process.stderr.on("error", () => {});

process.exitCode = await runCommand(process.argv.slice(2), {
  out: (printed) => process.stdout.write(printed),
  err: (printed) => process.stderr.write(printed),
  readInput: () => readStream(process.stdin),
  environment: process.env,
  loader: diskLoader(),
  colours: process.stdout.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb",
});
