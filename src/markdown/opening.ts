import { STATE_FILE, type Link, type Loader, type Scenario, type Session, type Story } from "../core/internal.ts";
import { withEarlierState } from "./earlier.ts";
import { editSince, type FileEdit } from "./edit.ts";
import { BadExample, readExample, type Example, type Layout } from "./example.ts";

/** What an embed shows: all that a link can hold, and what only a code block can. */
export interface Embedded extends Link {
  readonly edit?: readonly FileEdit[];
  readonly layout?: Layout;
}

/**
 * The code block in an embed's address, with its state made and its story named. A malformed one throws. `tell` finds
 * the story, with a session of the caller's choice.
 */
export async function openExample(
  fragment: string,
  loader: Loader,
  tell: (example: Example, scenario: Scenario) => Promise<Story | undefined>,
): Promise<Embedded> {
  const { example: info = "", text = "" } = Object.fromEntries(new URLSearchParams(fragment.slice(1)));
  const example = readExample(info, text);
  if (!example) throw new BadExample("This code block is no example.");
  const scenario = await scenarioOf(example, loader);
  const story = await tell(example, scenario);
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

/** With the state that its earlier version leaves, if it has one. */
export async function scenarioOf(example: Example, loader: Loader): Promise<Scenario> {
  const made = example.earlier ? await withEarlierState(example.scenario, example.earlier, loader) : example;
  if ("problem" in made) throw new BadExample(made.problem);
  return made.scenario;
}

/** The story that an example opens on: what it shows, what it claims, its main value, or else the first that is worth telling. */
export function openingStory(
  { scenario, earlier, show, mainValue, claims }: Example,
  session: Session,
): Story | undefined {
  if (show) return session.stepThrough({ subject: show }) ?? session.whySubject(show);
  const stepped = mainValue && session.plan().outcome !== "errors" && session.stepThrough({ subject: mainValue });
  if (stepped) return stepped;
  const { findings, causes, stories } = session.explain();
  const claimed = [
    ...findings.filter(({ kind }) => kind === claims.findings[0]),
    ...causes.filter(({ kind }) => kind === claims.causes[0]),
  ];
  // That a first plan adds everything is no story.
  const hasPast = earlier !== undefined || Object.hasOwn(scenario.files, STATE_FILE);
  return claimed[0] ?? findings[0] ?? (hasPast ? causes[0] : undefined) ?? (stories[0] && session.story(stories[0]));
}

/** The key of the step that it opens on. */
export function openingStep({ step, show }: Example, story: Story | undefined): string | undefined {
  if (!story && show) throw new BadExample(`There is nothing called ${show} to show.`);
  if (step === undefined) return undefined;
  const steps = story?.steps ?? [];
  const found = steps.at(step === "last" ? -1 : Number(step) - 1);
  if (!found) throw new BadExample(`It opens at step ${step}, but has ${steps.length || "no"} steps.`);
  return found.key;
}
