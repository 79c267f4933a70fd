import { load, type Scenario, type StepName } from "../../core/internal.ts";
import { withEarlierState } from "../../markdown/earlier.ts";
import { editSince, type FileEdit } from "../../markdown/edit.ts";
import { BadExample, readExample, type Layout } from "../../markdown/example.ts";
import { openingStep, openingStory } from "../../markdown/opening.ts";
import { sessionFor } from "./current.ts";
import { partialSession } from "./first-look.ts";
import { loader } from "./loader.ts";
import { OPTIONS } from "./planned.ts";

export interface OpenedExample {
  readonly scenario: Scenario;
  readonly step?: StepName;
  readonly edit?: readonly FileEdit[];
  readonly layout?: Layout;
  readonly title?: string;
  readonly note?: string;
}

/** A code block from a docs page, with its state made and its story named. A malformed one throws. */
export async function openExample(info: string, text: string): Promise<OpenedExample> {
  const example = readExample(info, text);
  if (!example) throw new BadExample("This code block is no example.");
  const made = example.earlier ? await withEarlierState(example.scenario, example.earlier, loader) : example;
  if ("problem" in made) throw new BadExample(made.problem);
  const { scenario } = made;
  const claimed =
    (example.show ?? example.mainValue)
      ? "expression"
      : [...example.claims.findings, ...example.claims.causes].find((kind) => kind !== "none");
  const partial = await partialSession(scenario, await load(scenario, loader, { lean: true }), OPTIONS, claimed);
  let story = partial && openingStory(example, partial);
  const isFound = claimed === "expression" ? story !== undefined : !claimed || story?.kind === claimed;
  if (!partial || !isFound) story = openingStory(example, await sessionFor(scenario));
  const step = openingStep(example, story);
  const isValue = story?.kind === "expression" && /^(local|output|var)\./.test(example.show ?? example.mainValue ?? "");
  const { title, note, layout = isValue ? "values" : undefined } = example;
  return {
    scenario,
    step: story && { kind: story.kind, address: story.address, attribute: story.attribute, step },
    edit: example.earlier && editSince(example.earlier, scenario),
    layout,
    title,
    note,
  };
}
