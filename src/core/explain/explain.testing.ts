import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { applyFix } from "../session/apply-fix.ts";
import { sessionFor } from "../session/simulate.testing.ts";
import { stepText } from "./index.ts";

/** The findings of a configuration, with what tests usually ask of them. */
export async function explained(source, rest = {}) {
  const files = typeof source === "string" ? { "main.tf": source } : source;
  const session = await sessionFor(files, rest);
  const { findings } = session.explain();
  return {
    session,
    findings,
    first: findings[0],
    names: findings.map(({ kind, address, attribute }) => `${kind} ${address} ${attribute}`.trim()),
    /** The same, after the first finding's fix of this title. */
    fixed: async (title) => {
      const fix = findings[0].fixes.find((each) => each.title === title);
      if (!fix) throw new Error(`No fix "${title}" among: ${findings[0].fixes.map((each) => each.title).join()}`);
      const { files: edited, ...others } = applyFix({ files, ...rest }, fix);
      return { ...(await explained(edited, others)), files: edited };
    },
  };
}

/** The findings of an edit to a configuration that was applied. */
export async function edited(before, after, rest = {}) {
  const filesOf = (source) => (typeof source === "string" ? { "main.tf": source } : source);
  const { state } = (await sessionFor(filesOf(before), rest)).apply();
  return explained({ ...filesOf(after), "terraform.tfstate": state }, rest);
}

export const captions = (story) => story.steps.map(({ caption }) => caption);
export const keys = (story) => story.steps.map(({ key }) => key);
export const told = (story) => story.steps.map(stepText).join("\n");

/** The texts in a column of a story's last frame. */
export function column(story, key) {
  return story.steps
    .at(-1)
    .frame.columns.find((each) => each.key === key)
    .items.map(({ text }) => text);
}

const RECORDINGS = fileURLToPath(new URL("../../../e2e/recordings", import.meta.url));

/** The input files of a recorded case, such as `threads/vpn-dns-order`, and its runs as releases. */
export function recorded(name) {
  const folder = join(RECORDINGS, name);
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll("\\", "/"))
    .filter((path) => path !== "case.json" && !path.startsWith("expected/"));
  const { runs } = JSON.parse(readFileSync(join(folder, "case.json"), "utf8"));
  return {
    files: Object.fromEntries(paths.map((path) => [path, readFileSync(join(folder, path), "utf8")])),
    runs: runs.map(({ terraform, ...providers }) => ({ terraform, providers })),
  };
}

export const recordedCases = (topic) => readdirSync(join(RECORDINGS, topic)).map((name) => `${topic}/${name}`);
