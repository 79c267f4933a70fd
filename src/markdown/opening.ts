import { STATE_FILE, type Session, type Story } from "../core/internal.ts";
import { BadExample, type Example } from "./example.ts";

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
