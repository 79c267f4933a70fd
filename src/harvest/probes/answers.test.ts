import { appendFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { Answers } from "./answers.ts";

it("resumes after a stop in the middle of an answer, and asks nothing twice", async () => {
  const folder = mkdtempSync(join(tmpdir(), "whyplan-answers-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "answers");
  await new Answers(file).to(["first"], async () => ({ text: "a\tb\n" }));
  appendFileSync(file, '\nkey\t{"cut');
  await new Answers(file).to(["second"], async () => 2);
  const resumed = new Answers(file);
  const refuse = () => Promise.reject(new Error("asked again"));
  expect([await resumed.to(["first"], refuse), await resumed.to(["second"], refuse)]).toEqual([{ text: "a\tb\n" }, 2]);
});
