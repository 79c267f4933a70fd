import { expect, test } from "vitest";
import { joinLines } from "../render/index.ts";
import { load, openSession } from "./index.ts";
import { expectSameAsFresh } from "./memory.testing.ts";
import { Memory } from "./memory.ts";
import { loader, sessionFor } from "./simulate.testing.ts";

const main = (text, rest = {}) => ({ files: { "main.tf": text }, ...rest });
const holding = (input) => `resource "terraform_data" "a" {\n  input = ${input}\n}\n`;

test("leaves an earlier result as it was when an edit moves the text", async () => {
  const memory = new Memory();
  const text = holding('toset(["b", "a", "b"])');
  const first = await expectSameAsFresh(main(text), memory);
  const copy = structuredClone(first);
  const second = await expectSameAsFresh(main(`# Above\n${text}`), memory);
  expect(first).toEqual(copy);
  expect(second.explanation.findings[0].range.start).toBe(first.explanation.findings[0].range.start + 8);
});

test("follows an edit to a module, while the file that calls it stays the same", async () => {
  const memory = new Memory();
  const calling = (input) => ({ files: { "main.tf": 'module "m" { source = "./m" }', "m/main.tf": holding(input) } });
  await expectSameAsFresh(calling('"old"'), memory);
  const { plan } = await expectSameAsFresh(calling('"new"'), memory);
  expect(joinLines(plan.lines)).toContain('input  = "new"');
});

test("reads the same text anew for a release with another grammar", async () => {
  const memory = new Memory();
  const text = 'output "a" {\n  value = [1, 2\n';
  const titles = [];
  for (const terraform of ["1.15.5", "0.12.31", "0.11.14"])
    titles.push((await expectSameAsFresh(main(text, { terraform }), memory)).plan.diagnostics[0].title);
  expect(new Set(titles).size).toBe(3);
});

test("gives a default in a set on 0.11 the same colour in the plan as in the steps", async () => {
  const group =
    'resource "aws_db_parameter_group" "a" {\n  family = "b"\n  parameter {\n    name = "c"\n    value = "d"\n  }\n}\n';
  const scenario = main(group, { terraform: "0.11.14", providers: { aws: "2.70.0" } });
  const { plan } = await expectSameAsFresh(scenario, new Memory());
  expect(plan.lines.flatMap(({ spans }) => spans)).toContainEqual({
    text: '"immediate"',
    element: "default|aws_db_parameter_group.a|",
  });
});

test("keeps what the console does out of the findings' assumptions", async () => {
  const memory = new Memory();
  (await sessionFor(holding("1"), {}, { memory })).explain();
  const session = await sessionFor(holding("2"), {}, { memory });
  expect(session.evaluate("path.cwd").diagnostics).toEqual([]);
  expect(session.explain().assumptions).toEqual([]);
});

test("refuses again what it could not print, and does not show the plan from before", async () => {
  const memory = new Memory();
  const deep = holding(`"${"[".repeat(300)}${"]".repeat(300)}"`);
  const outcomes = [];
  for (const text of [holding('"a"'), deep, deep])
    outcomes.push((await sessionFor(text, {}, { memory })).plan().outcome);
  expect(outcomes).toEqual(["changes", "refused", "refused"]);
});

test("parses again only the file that was edited", async () => {
  const memory = new Memory();
  const treesOf = async (edited) => {
    const scenario = { files: { "a.tf": holding("1"), "b.tf": `locals { b = ${edited} }` } };
    const session = openSession(scenario, await load(scenario, loader, { memory }), { memory });
    const { resources, locals } = session.history().configuration.root.module;
    return { same: resources.get("terraform_data.a").body.attributes[0], edited: locals.get("b").value };
  };
  const [first, second] = [await treesOf(1), await treesOf(2)];
  expect(second.same).toBe(first.same);
  expect(second.edited).not.toEqual(first.edited);
});

test("a module that is not decoded again keeps its mistakes, and what they asked of the release", async () => {
  const memory = new Memory();
  const opened = async (comment, options) => {
    const files = { "main.tf": `module "m" { source = "./m" } # ${comment}`, "m/main.tf": "moved {}" };
    const scenario = { files, terraform: "1.0.11" };
    return openSession(scenario, await load(scenario, loader, options), options).history();
  };
  const moduleOf = ({ configuration }) => configuration.root.children.get("m").module;
  const [first, second, fresh] = [await opened("a", { memory }), await opened("b", { memory }), await opened("b")];
  expect(moduleOf(second)).toBe(moduleOf(first));
  expect(second.plan.diagnostics).toEqual(fresh.plan.diagnostics);
  expect(second.plan.diagnostics).toMatchObject([{ title: "Unsupported block type" }]);
  expect(second.release.consulted()).toContain("movedBlocks");
});

test("still has a module's other files when one is edited, after edits elsewhere", async () => {
  const memory = new Memory();
  const localAfter = async (main, edited) => {
    const files = {
      "main.tf": `module "m" { source = "./m" } # ${main}`,
      "m/a.tf": "locals { a = 1 }",
      "m/b.tf": `locals { b = ${edited} }`,
    };
    const session = openSession({ files }, await load({ files }, loader, { memory }), { memory });
    return session.history().configuration.root.children.get("m").module.locals.get("a").value;
  };
  const first = await localAfter("a", 1);
  await localAfter("b", 1);
  expect(await localAfter("b", 2)).toBe(first);
});
