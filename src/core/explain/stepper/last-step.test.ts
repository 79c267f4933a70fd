import { expect, test } from "vitest";
import { Generator, PRELUDE } from "../../../../scripts/differential/expressions/generate.ts";
import { FILES } from "../../../../scripts/differential/expressions/samples.ts";
import { Random } from "../../../../scripts/differential/random.ts";
import { functionNames } from "../../functions/index.ts";
import { Release } from "../../releases/index.ts";
import { sessionFor } from "../../session/simulate.testing.ts";
import { startWork } from "../../base/index.ts";
import { parseExpression } from "../../syntax/index.ts";
import { evaluateExpression } from "../../evaluate/index.ts";
import { brief } from "../draw/words.ts";

const ids = (items) => items.flatMap(({ id, children = [] }) => [id, ...ids(children)]);

test.each([
  ["1.15.5", 1, 700],
  ["0.12.31", 2, 200],
])("in %s, the last step of any expression has the evaluator's value", async (terraform, seed, count) => {
  const release = new Release(terraform);
  const names = new Set(functionNames(release));
  const generator = new Generator(new Random(seed), (name) => names.has(name));
  const sources = Array.from({ length: count }, () => generator.next());
  const prelude = [...PRELUDE].map(([name, source]) => `${name} = ${source}`).join("\n");
  // The comment makes the session load every library that the expressions need.
  const files = { ...Object.fromEntries(FILES), "main.tf": `locals {\n${prelude}\n}\n# ${[...names].join("() ")}()` };
  const session = await sessionFor(files, { terraform });
  const { scope } = session
    .history()
    .events.findLast(({ event, site }) => event.kind === "expression" && site.phase === "plan").event;
  let compared = 0;
  for (const source of sources) {
    const story = session.stepThrough({ console: source });
    const answer = session.evaluate(source);
    if (!story) {
      expect(answer.value, source).toBeUndefined();
      continue;
    }
    expect(story.expression.value, source).toBe(answer.value?.text);
    const { value } = evaluateExpression(parseExpression("e", source, release).tree, scope, startWork());
    expect(story.steps.at(-1).focus.value, source).toBe(answer.value ? brief(value) : "(error)");
    if (answer.value) compared++;
    for (const { caption, frame } of story.steps) {
      expect(caption, source).toMatch(/^\S.*[.]$/s);
      expect(caption, source).not.toMatch(/undefined|\[object/);
      for (const { items } of frame.columns) expect(new Set(ids(items)).size, source).toBe(ids(items).length);
    }
  }
  expect(compared).toBeGreaterThan(count / 2);
});
