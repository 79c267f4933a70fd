import { describe, expect, test } from "vitest";
import { applyFix, joinLines } from "../core/light.ts";
import { sessionFor } from "../core/session/simulate.testing.ts";
import { RULES } from "../core/explain/index.ts";
import { sameValue } from "../markdown/check.ts";
import { findLesson, fixFor, LESSONS } from "./index.ts";
import { readLesson } from "./read-lesson.ts";
import { lessonSearch } from "./search.ts";
import { verdictOn } from "./verdict.ts";

const open = ({ files, ...rest }) => sessionFor(files, rest);
const verdict = async (lesson, scenario) => {
  const session = await open(scenario);
  return verdictOn(lesson, scenario, session.plan().outcome, session.explain().findings);
};
const kindsIn = async (scenario) => (await open(scenario)).explain().findings.map(({ kind }) => kind);

describe.each(LESSONS.map((lesson) => [lesson.id, lesson]))("%s", (_, lesson) => {
  const { scenario, finding, cause, expression, releases } = lesson;

  if (finding)
    test("raises its finding first, with steps", async () => {
      const [first] = (await open(scenario)).explain().findings;
      expect(first).toMatchObject(finding);
      expect(first.steps.length).toBeGreaterThan(1);
    });

  if (cause)
    test("has its cause first, with steps, and no finding", async () => {
      const { causes, findings } = (await open(scenario)).explain();
      expect(findings.map(({ title }) => title)).toEqual([]);
      expect(causes[0]).toMatchObject(cause);
      expect(causes[0].steps.length).toBeGreaterThan(0);
    });

  if (expression)
    test("gives its expression the value that it says", async () => {
      const story = (await open(scenario)).story(lesson.step);
      expect(sameValue(story.expression.value, expression.value), story.expression.value).toBe(true);
      expect(story.steps.length).toBeGreaterThan(1);
    });

  if (!scenario.plan)
    test("fails with one of its errors if its finding is an error, and otherwise plans", async () => {
      const session = await open(scenario);
      const { outcome, lines } = session.plan();
      if (session.explain().findings[0]?.shows !== "error") expect(outcome).toMatch(/changes$/);
      else expect(lesson.errors.filter((error) => joinLines(lines).includes(error))).not.toEqual([]);
    });

  if (finding)
    test("is affected on the releases that it says, and not on the good ones", async () => {
      for (const release of releases.affected) {
        expect(await kindsIn({ ...scenario, ...release }), JSON.stringify(release)).toContain(finding.kind);
      }
      for (const release of releases.good) {
        expect(await kindsIn({ ...scenario, ...release }), JSON.stringify(release)).toEqual([]);
      }
    });

  if (lesson.fix?.title)
    test("has no finding, no error and no lasting change after its fix", async () => {
      const fix = fixFor(lesson, scenario, (await open(scenario)).explain().findings);
      expect(fix?.title).toBe(lesson.fix.title);
      const fixed = await open(applyFix(scenario, fix));
      // What the learner's edit takes away is still destroyed, and is meant to be.
      const left = fixed.explain().findings.filter(({ kind }) => kind !== "removed");
      expect(left.map(({ title }) => title)).toEqual([]);
      expect(fixed.nextPlan().outcome).toBe("no-changes");
      if (finding) expect(await verdict(lesson, applyFix(scenario, fix))).toMatchObject({ is: "fixed" });
    });
});

test("every kind has a lesson", () => {
  expect(RULES.map(({ kind }) => kind).filter((kind) => !findLesson(LESSONS, kind))).toEqual([]);
});

describe("a lesson is not fixed by", () => {
  const edited = async (id, edit) => {
    const lesson = findLesson(LESSONS, id);
    const files = { ...lesson.scenario.files, "main.tf": edit(lesson.scenario.files["main.tf"]) };
    return verdict(lesson, { ...lesson.scenario, files });
  };

  test.each([
    ["an empty editor", () => "", /aws_ec2_client_vpn_endpoint.office/],
    ["other text", () => 'output "a" { value = 1 }', /aws_ec2_client_vpn_endpoint.office/],
    ["commenting it out", (text) => `/*\n${text}*/\n`, /aws_ec2_client_vpn_endpoint.office/],
    ["deleting the argument", (text) => text.replace(/dns_servers.*/, ""), /dns_servers/],
    ["an error", (text) => `${text}}`, /fails/],
  ])("%s", async (_, edit, why) => {
    expect(await edited("dns-server-order", edit)).toEqual({ is: "unproved", why: expect.stringMatching(why) });
  });

  test("applying the harmful plan", async () => {
    const lesson = findLesson(LESSONS, "count-shift");
    const files = { ...lesson.scenario.files, "terraform.tfstate": (await open(lesson.scenario)).apply().state };
    expect(await verdict(lesson, { ...lesson.scenario, files })).toMatchObject({ is: "unproved" });
  });
});

describe("searching", () => {
  const search = lessonSearch(LESSONS);
  const found = (query) => search(query).map(({ id }) => id);

  test.each([
    ["Error: module.db.aws_db_subnet_group.this: subnet_ids: should be a list", "should-be-a-list"],
    ["Elastic IP tags", "eip-tags"],
    ["wrong order", "dns-server-order"],
    ["duplicate", "repeated-zone"],
    ["duplicates", "repeated-zone"],
    ["perpetual diff", "certificate-names"],
    ["perpetaul diff", "certificate-names"],
    ["Insufficient ingress blocks", "dynamic-min-items"],
    [
      '│ Error: Insufficient origin blocks\n│ on cdn.tf line 4:\n│ At least 1 "origin" blocks are required.',
      "dynamic-min-items",
    ],
    ["why is my list in the wrong order?", "dns-server-order"],
  ])("%s", (query, id) => {
    expect(found(query).slice(0, 6)).toContain(id);
  });

  test("must be replaced", () => {
    expect(found("must be replaced")).toEqual(expect.arrayContaining(["count-shift", "certificate-names"]));
  });

  test("finds nothing for what no lesson is about", () => {
    expect(found("kubernetes helm chart")).toEqual([]);
  });
});

test("a malformed lesson is refused with its name and fault", () => {
  expect(() => readLesson("draft", { "lesson.md": "# Title" })).toThrow(
    "draft/lesson.md: it must begin with front matter",
  );
  expect(() => readLesson("draft", { "lesson.md": "---\norder: 1\n---\n" })).toThrow(/draft.*title/s);
});
