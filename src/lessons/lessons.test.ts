import { describe, expect, test } from "vitest";
import { applyFix, joinLines } from "../core/light.ts";
import { sessionFor } from "../core/session/simulate.testing.ts";
import { fixFor, LESSONS, searchLessons } from "./index.ts";
import { readLesson } from "./read-lesson.ts";

const open = ({ files, ...rest }) => sessionFor(files, rest);
const unspaced = (text) => text.replaceAll(/[\s,]/g, "");
const kindsIn = async (scenario) => (await open(scenario)).explain().findings.map(({ kind }) => kind);

describe.each(LESSONS.map((lesson) => [lesson.id, lesson]))("%s", (_, lesson) => {
  const { scenario, finding, cause, expression, releases } = lesson;

  test.runIf(finding)("raises its finding first, with steps", async () => {
    const [first] = (await open(scenario)).explain().findings;
    expect(first).toMatchObject(finding);
    expect(first.steps.length).toBeGreaterThan(1);
  });

  test.runIf(cause)("has its cause first, with steps, and no finding", async () => {
    const { causes, findings } = (await open(scenario)).explain();
    expect(findings.map(({ title }) => title)).toEqual([]);
    expect(causes[0]).toMatchObject(cause);
    expect(causes[0].steps.length).toBeGreaterThan(0);
  });

  test.runIf(expression)("gives its expression the value that it says", async () => {
    const { value } = (await open(scenario)).evaluate(expression.subject);
    expect(unspaced(value.text)).toBe(unspaced(expression.value));
  });

  test.runIf(!scenario.plan)(
    "fails with one of its errors if its finding is an error, and otherwise plans",
    async () => {
      const session = await open(scenario);
      const { outcome, lines } = session.plan();
      if (session.explain().findings[0]?.shows !== "error") expect(outcome).toMatch(/changes$/);
      else expect(lesson.errors.filter((error) => joinLines(lines).includes(error))).not.toEqual([]);
    },
  );

  test.runIf(finding)("is affected on the releases that it says, and not on the good ones", async () => {
    for (const release of releases.affected) {
      expect(await kindsIn({ ...scenario, ...release }), JSON.stringify(release)).toContain(finding.kind);
    }
    for (const release of releases.good) {
      expect(await kindsIn({ ...scenario, ...release }), JSON.stringify(release)).toEqual([]);
    }
  });

  test.runIf(lesson.fix?.title)("has no finding, no error and no lasting change after its fix", async () => {
    const fix = fixFor(lesson, scenario, (await open(scenario)).explain().findings);
    expect(fix?.title).toBe(lesson.fix.title);
    const fixed = await open(applyFix(scenario, fix));
    expect(fixed.explain().findings.map(({ title }) => title)).toEqual([]);
    expect(fixed.nextPlan().outcome).toBe("no-changes");
  });
});

describe("searching", () => {
  const found = (query) => searchLessons(LESSONS, query).map(({ id }) => id);

  test("by a pasted error", () => {
    expect(found("Error: module.db.aws_db_subnet_group.this: subnet_ids: should be a list")).toEqual([
      "should-be-a-list",
    ]);
  });

  test("by words of the symptom", () => {
    expect(found("Elastic IP tags")).toEqual(["eip-tags"]);
  });

  test("for nothing gives all", () => {
    expect(found(" ")).toHaveLength(LESSONS.length);
  });
});

test("a malformed lesson is refused with its name and fault", () => {
  expect(() => readLesson("draft", { "lesson.md": "# Title" })).toThrow(
    "draft/lesson.md: it must begin with front matter",
  );
  expect(() => readLesson("draft", { "lesson.md": "---\norder: 1\n---\n" })).toThrow(/draft.*title/s);
});
