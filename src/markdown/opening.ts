import type { Session, Story } from "../core/internal.ts";
import { BadExample, type Example } from "./example.ts";

/** The story that an example opens on: what it shows, else what it claims, else its first finding or cause. */
export function openingStory({ show, claims }: Example, session: Session): Story | undefined {
  if (show) return session.stepThrough({ subject: show });
  const { findings, causes } = session.explain();
  const claimed = [
    ...findings.filter(({ kind }) => kind === claims.findings[0]),
    ...causes.filter(({ kind }) => kind === claims.causes[0]),
  ];
  return claimed[0] ?? findings[0] ?? causes[0];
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
