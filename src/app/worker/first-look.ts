import { loadRules, loadStepper, loadTelling, Session } from "../../core/internal.ts";
import type { Loaded, Options, Rulebook, Scenario } from "../../core/internal.ts";
import type { Bookmark } from "../store/work.ts";
import { storyFor } from "../../views/stories.ts";

// All the rules weigh more than an embed may. Until its reader does something, it has only those that its plan calls for.

/**
 * A session that can tell a story of this kind or, without one, the first finding or else what is offered in its place.
 * Undefined where that takes all the rules. The caller must check that it has the story that is wanted.
 */
export async function partialSession(
  scenario: Scenario,
  loaded: Loaded,
  options: Options,
  kind: string | undefined,
  showsApply = false,
): Promise<Session | undefined> {
  if (scenario.reported !== undefined) return undefined;
  const open = (rulebook?: Rulebook): Session => new Session(scenario, loaded, options, rulebook);
  const bare = open();
  if (kind === "expression" && bare.plan().outcome !== "errors") return open({ rules: [], ...(await loadStepper()) });
  const history = bare.history();
  const plan = loaded.real?.plan ?? history?.plan;
  if (!plan) return undefined;
  const rulebook = await loadRules(plan, history, kind);
  if (kind === "expression") return open({ ...rulebook, ...(await loadStepper()) });
  const session = open(rulebook);
  const { findings, causes } = session.explain();
  const isTold = kind
    ? kind === "why" || [...findings, ...causes].some((each) => each.kind === kind)
    : findings.length > 0;
  return (isTold && !showsApply) || !history ? session : open({ ...rulebook, ...(await loadTelling()) });
}

/** Undefined if no part is enough for the step. */
export async function sessionForStep(
  scenario: Scenario,
  loaded: Loaded,
  options: Options,
  { step, view }: Bookmark,
): Promise<Session | undefined> {
  const session = await partialSession(scenario, loaded, options, step?.line ? "why" : step?.kind, view === "apply");
  return session && (!step || storyFor(step, session, session.explain().findings)) ? session : undefined;
}
