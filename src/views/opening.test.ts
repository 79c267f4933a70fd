import * as v from "valibot";
import { expect, test } from "vitest";
import { samplesIn } from "../../scripts/bench/embed-samples.ts";
import { PULUMI } from "../../scripts/bench/embed-written.ts";
import { loader } from "../core/session/simulate.testing.ts";
import { LESSONS } from "../lessons/index.ts";
import { OPENING } from "./opening-shape.ts";
import { openingOf } from "./opening.ts";

function expectToTravel(opening) {
  const received = JSON.parse(JSON.stringify(opening));
  expect(received).toEqual(structuredClone(opening));
  const { planned, explained, story } = v.parse(OPENING, received);
  const lines = ({ printout }) => printout.pages.map((page) => JSON.parse(page));
  expect(lines(planned)).toEqual(lines(opening.planned));
  expect(story?.steps).toEqual(received.story?.steps);
  expect(received.explained).toMatchObject(explained);
}

test.each(LESSONS)("the opening of $id has its story, and loses nothing on its way", async ({ scenario, step }) => {
  const opening = await openingOf({ scenario, step }, loader);
  expect(opening.story.steps).not.toHaveLength(0);
  expectToTravel(opening);
});

test("the openings of recorded plans, errors and reports lose nothing on their way", { timeout: 120_000 }, async () => {
  const samples = await samplesIn("e2e/recordings/threads");
  expect(samples).not.toHaveLength(0);
  for (const { scenario } of samples) {
    const opening = await openingOf({ scenario }, loader);
    expectToTravel(opening);
  }
});

const QUEUE = { files: { "main.tf": 'resource "aws_sqs_queue" "a" { name = "a" }' } };

test.each([
  ["apply", QUEUE, "Apply complete"],
  ["next", QUEUE, "No changes"],
  ["json", QUEUE, "resource_changes"],
  ["details", PULUMI.typescript, "subjectAlternativeNames"],
])("the opening of a link to the tab %s has that tab's output", async (view, scenario, text) => {
  const { tab } = v.parse(OPENING, await openingOf({ scenario, view }, loader));
  expect(Object.keys(tab)).toEqual([view]);
  expect(JSON.stringify(tab)).toContain(text);
});

test("the opening of a console's expression has the library that only it calls for", async () => {
  const step = { kind: "expression", address: "console", attribute: 'regex("[0-9]+", "a12")' };
  const { story } = await openingOf({ scenario: QUEUE, step }, loader);
  expect(story.expression.value).toBe('"12"');
});
