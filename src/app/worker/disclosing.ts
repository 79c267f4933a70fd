import { disclose, type Disclosure, type Shared } from "../../core/disclose/index.ts";
import { checkLinkSize, type Link, type LinkStep, type Scenario, type Story } from "../../core/internal.ts";
import { current, sessionFor } from "./current.ts";
import { loader } from "./loader.ts";
import { storyFor, typedInConsole } from "../../views/stories.ts";

/** The Share dialog asks again with each letter of a title. */
let last: { readonly scenario: Scenario; readonly withSecrets: boolean; readonly disclosure: Disclosure } | undefined;

async function disclosure(withSecrets: boolean): Promise<Disclosure> {
  const { scenario } = current();
  if (last?.scenario !== scenario || last.withSecrets !== withSecrets)
    last = { scenario, withSecrets, disclosure: await disclose(scenario, loader, { withSecrets }) };
  return last.disclosure;
}

/** The link to the scenario, and what was withheld from it. */
export async function share(extras: Omit<Link, "scenario">, withSecrets: boolean = false): Promise<Shared> {
  const shared = (await disclosure(withSecrets)).share(extras);
  checkLinkSize(shared.link);
  return shared;
}

/** The story that a step is in, as others may see it. */
export async function story(name: LinkStep, withSecrets: boolean): Promise<Story | undefined> {
  const { explained, session, concealAll, share: shared } = await disclosure(withSecrets);
  const step = shared({ step: name }).link.step!;
  const { rankedFindings } = await import("./ranking.ts");
  const told =
    typedInConsole(step) !== undefined
      ? (await sessionFor(explained, step.attribute)).story(step)
      : storyFor(step, session, await rankedFindings(session, explained, loader));
  return told && concealAll({ ...told, chosen: undefined });
}

export async function zip(withSecrets: boolean): Promise<Uint8Array> {
  const { downloadZip } = await import("./zipping.ts");
  return downloadZip(current().scenario, loader, { disclosure: await disclosure(withSecrets) });
}
