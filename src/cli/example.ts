import type { Loader, Scenario } from "../core/internal.ts";
import { withEarlierState } from "../markdown/earlier.ts";
import { BadExample, readExample } from "../markdown/example.ts";
import { fencesIn } from "../markdown/fences.ts";
import { readInfoString } from "../markdown/info-string.ts";
import { Refusal } from "./refusal.ts";

/** The scenario of a Markdown page's marked example. It is taken as written, where a report would be repaired. */
export async function exampleIn(
  markdown: string,
  settings: Omit<Scenario, "files">,
  loader: Loader,
): Promise<Scenario | undefined> {
  const [fence, ...others] = fencesIn(markdown).filter(({ info }) => readInfoString(info));
  if (!fence) return undefined;
  if (others.length > 0)
    throw new Refusal(
      `This page has ${others.length + 1} examples, each a scenario of its own. Run them with whyplan check.`,
    );
  try {
    const { scenario: written, earlier } = readExample(fence.info, fence.text)!;
    const scenario = {
      ...written,
      ...settings,
      providers: { ...written.providers, ...settings.providers },
      variables: { ...written.variables, ...settings.variables },
    };
    const made = earlier ? await withEarlierState(scenario, earlier, loader) : { scenario };
    if ("problem" in made) throw new BadExample(made.problem);
    return made.scenario;
  } catch (problem) {
    throw problem instanceof BadExample
      ? new Refusal(`The example at line ${fence.line}: ${problem.message}`)
      : problem;
  }
}
