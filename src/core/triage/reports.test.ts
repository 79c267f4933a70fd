import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { decodeLink } from "../session/index.ts";
import { loader } from "../session/simulate.testing.ts";
import { reply } from "./index.ts";
import { triaged } from "./triage.testing.ts";

// Each fixture is a made-up report, with the model-labelled answer that it should get.

const folder = new URL("fixtures/", import.meta.url);
const read = (name, file) => readFileSync(new URL(`${name}/${file}`, folder), "utf8");
const bare = (address) => address.replaceAll(/\[.*?\]/g, "");

function matches({ kind = ".*", address, attribute, says = [] }, finding) {
  return (
    new RegExp(`^(?:${kind})$`).test(finding.kind) &&
    bare(address ?? finding.address) === bare(finding.address) &&
    (attribute === undefined || attribute === finding.attribute.split(/[.[]/)[0]) &&
    says.every((words) => new RegExp(words.replace("(?s)", ""), "is").test(`${finding.title} ${finding.summary}`))
  );
}

test.each(readdirSync(folder))("%s", async (name) => {
  const {
    terraform,
    providers,
    findings: wanted,
    first,
    absent = [],
    errors,
    never,
  } = JSON.parse(read(name, "expect.json"));
  const { versions, findings, scenario, ...answer } = await triaged(read(name, "paste.txt"));
  if (terraform !== undefined) expect(versions.terraform).toBe(terraform);
  if (providers) expect(versions.providers).toEqual(providers);
  expect(
    (wanted ?? []).filter((want) => !findings.some((finding) => matches(want, finding))),
    answer.found.join(),
  ).toEqual([]);
  if (first) expect(matches(wanted[0], findings[0]), answer.found[0]).toBe(true);
  expect(findings.map(({ kind }) => kind).filter((kind) => absent.includes(kind) || wanted?.length === 0)).toEqual([]);
  if (errors) expect(answer.errors).toEqual(errors);
  expect(answer.refusal).toBeUndefined();
  if (!never) return;
  const text = await reply(scenario, loader, { base: "https://example.org/" });
  const shown = text + JSON.stringify(decodeLink(/\/(#v[^)]+)/.exec(text)[1]), null, 1);
  expect(never.filter((words) => shown.includes(words))).toEqual([]);
});

test.each(["atlantis-two-projects", "forum-post-unfenced", "result-null-or-empty"])(
  "%s gives the same when saved on Windows, and when quoted in a mail",
  async (name) => {
    const text = read(name, "paste.txt");
    const { found } = await triaged(text);
    for (const variant of [
      `\uFEFF${text.replaceAll("\n", "\r\n")}`,
      `On Monday, someone wrote:\n${text.replaceAll(/^/gm, "> ")}`,
    ])
      expect((await triaged(variant)).found).toEqual(found);
  },
);
