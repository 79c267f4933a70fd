import { load, type Scenario, type Story } from "../../core/internal.ts";
import type { Example } from "../../markdown/example.ts";
import { openExample, openingStory, type Embedded } from "../../markdown/opening.ts";
import { OPTIONS } from "../../views/planned.ts";
import { sessionFor } from "./current.ts";
import { partialSession } from "./first-look.ts";
import { loader } from "./loader.ts";

/** Only if the rules that the example calls for do not tell its story are all of them loaded. */
async function storyOf(example: Example, scenario: Scenario): Promise<Story | undefined> {
  const claimed =
    (example.show ?? example.mainValue)
      ? "expression"
      : [...example.claims.findings, ...example.claims.causes].find((kind) => kind !== "none");
  const partial = await partialSession(scenario, await load(scenario, loader, { lean: true }), OPTIONS, claimed);
  const story = partial && openingStory(example, partial);
  const isFound = claimed === "expression" ? story !== undefined : !claimed || story?.kind === claimed;
  return partial && isFound ? story : openingStory(example, await sessionFor(scenario));
}

export function openCodeBlock(fragment: string): Promise<Embedded> {
  return openExample(fragment, loader, storyOf);
}
