import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { load, openSession } from "../../core/internal.ts";
import { loader } from "../../core/session/simulate.testing.ts";
import { LESSONS } from "../../lessons/index.ts";
import { partialSession, sessionForStep } from "./first-look.ts";

const SIMULATED = LESSONS.filter(({ scenario }) => !scenario.reported);

/** That a first plan creates everything is left for later. */
function told(session) {
  const { findings, causes, checked } = session.explain();
  return { findings, causes: causes.filter(({ title }) => !/for the first time/.test(title)), checked: checked?.text };
}

async function expectSameFindings(scenario) {
  const partial = await partialSession(scenario, await load(scenario, loader, { lean: true }), {}, undefined);
  const whole = openSession(scenario, await load(scenario, loader));
  expect(partial.plan().lines).toEqual(whole.plan().lines);
  expect(told(partial)).toEqual(told(whole));
}

test.each(SIMULATED)("the rules that $id calls for tell what all of them do", async ({ scenario, step }) => {
  const loaded = await load(scenario, loader);
  const partial = await sessionForStep(scenario, loaded, {}, { step });
  expect(partial?.story(step)).toEqual(openSession(scenario, loaded).story(step));
  await expectSameFindings(scenario);
});

test.each([
  'terraform {\n  required_providers {\n    aws = { source = "hashicorp/aws" }\n  }\n}\noutput "a" { value = 1 }',
  'check "a" {\n  assert {\n    condition = false\n    error_message = "No."\n  }\n}',
  'moved {\n  from = aws_vpc.a\n  to = aws_vpc.b\n}\noutput "a" { value = aws_vpc.b.id }',
])("a configuration of values alone plans without providers: %j", (text) =>
  expectSameFindings({ files: { "main.tf": text } }),
);

const recordings = readdirSync("e2e/recordings", { recursive: true, encoding: "utf8" });
const PLANS = recordings.filter((path) => /^threads.*\.(plan|error)\.(json|txt)$/.test(path));

test.each(PLANS)("the rules that the plan %s calls for tell what all of them do", (path) =>
  expectSameFindings({ files: {}, plan: readFileSync(join("e2e/recordings", path), "utf8") }),
);
