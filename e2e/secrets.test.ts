import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { animatedSvg } from "../src/app/share/svg.ts";
import { readArguments } from "../src/cli/arguments.ts";
import { folder, linkIn, whyplan } from "../src/cli/command.testing.ts";
import { readInput } from "../src/cli/input.ts";
import { opened } from "../src/core/disclose/disclose.testing.ts";
import { disclose } from "../src/core/disclose/index.ts";
import { loader } from "../src/core/session/simulate.testing.ts";
import { downloadZip } from "../src/core/triage/index.ts";
import { carriedBy } from "./carried.ts";
import { leakedIn, plantedProject, PLANTS, secretsOf } from "./planted.ts";

// Secrets are planted at random, and looked for in all that whyplan gives out. WHYPLAN_PLANTINGS runs more.

const samples = fc.sample(PLANTS, { seed: 14, numRuns: Number(process.env.WHYPLAN_PLANTINGS ?? 5) });

async function onDisk({ files, environment }) {
  const root = join(
    folder(Object.fromEntries(Object.entries(files).map(([path, text]) => [`live/${path}`, text]))),
    "live",
  );
  const read = async () => (await readInput(readArguments(["link", root]), { loader, environment })).scenario;
  return { root, environment, read };
}

test.each(samples.map((plants, index) => [index, plants]))("planting %i", { timeout: 60_000 }, async (_, plants) => {
  const { state } = (await opened(await (await onDisk(plantedProject(plants, "earlier"))).read())).apply();
  const { root, environment, read } = await onDisk(plantedProject(plants, "now"));
  writeFileSync(join(root, "terraform.tfstate"), state);
  const secrets = secretsOf(plants, state);
  const scenario = await read();
  expect(leakedIn(JSON.stringify(scenario), secrets)).not.toEqual([]);

  const outputs = {};
  for (const call of [["link"], ["explain"], ["explain", "--json"], ["why", "random_password.made"]]) {
    const { status, out, err } = await whyplan([call[0], root, ...call.slice(1)], "", environment);
    expect([call, status, err]).toEqual([call, 0, err]);
    outputs[call.join(" ")] = out + err + JSON.stringify(linkIn(out));
  }
  const iframe = (await whyplan(["link", root, "--embed"], "", environment)).out;
  outputs["iframe"] = JSON.stringify([linkIn(iframe), carriedBy(iframe)]);
  outputs["plan's standard error"] = (await whyplan(["plan", root], "", environment)).err;

  const disclosure = await disclose(scenario, loader);
  outputs["zip"] = Object.values(unzipSync(await downloadZip(scenario, loader, { disclosure })))
    .map((bytes) => strFromU8(bytes))
    .join();
  const { causes, stories } = disclosure.session.explain();
  for (const story of [...causes, ...stories.map((name) => disclosure.session.story(name))])
    outputs[`SVG of ${story.title}`] = animatedSvg({ story: disclosure.concealAll(story), title: "", hueOf: () => 0 });

  for (const [name, text] of Object.entries(outputs)) expect([name, leakedIn(text, secrets)]).toEqual([name, []]);
  if (!plants.some(({ place }) => place === "outside")) expect(disclosure.differences).toEqual([]);
});
