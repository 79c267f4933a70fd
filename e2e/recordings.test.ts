import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { whyplan } from "../src/cli/command.testing.ts";
import { changesOf, errorsOf, planBodyOf } from "./essentials.ts";

// Each recording is what a real binary printed: CASE/expected/RELEASE+PROVIDER-RELEASE.{plan,error}.txt.

const root = fileURLToPath(new URL("recordings", import.meta.url));
const recordings = readdirSync(root, { recursive: true, encoding: "utf8" }).filter((path) =>
  /expected.[^/\\]+\.txt$/.test(path),
);

test.each(recordings.sort())("%s", async (recording) => {
  const path = join(root, recording);
  const [, label, kind] = /^(.*)\.(plan|error)\.txt$/.exec(basename(path));
  const [terraform, ...providers] = label.split("+");
  const args = ["plan", join(path, "../.."), "--terraform", terraform];
  for (const provider of providers) args.push("--provider", provider.replace(/-(?=[^-]*$)/, "="));

  const { status, out, err } = await whyplan(args);
  const essence = kind === "error" ? errorsOf : planBodyOf;
  expect(essence(out), status === 0 ? "" : out + err).toEqual(essence(readFileSync(path, "utf8")));
  expect(status).toBe(kind === "error" ? 1 : 0);

  const json = path.replace(/txt$/, "json");
  if (!existsSync(json)) return;
  expect(changesOf((await whyplan([...args, "--json"])).out)).toEqual(changesOf(readFileSync(json, "utf8")));
});
