import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { decodeLink } from "../core/internal.ts";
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

/** A folder with these files, for as long as the test runs. */
export function folder(files) {
  const root = mkdtempSync(join(tmpdir(), "whyplan-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return root;
}

/** The content of the first link in a text. */
export function linkIn(text) {
  const [fragment] = /#v1\.[\w.-]+/.exec(text) ?? [];
  return fragment && decodeLink(fragment).link;
}
