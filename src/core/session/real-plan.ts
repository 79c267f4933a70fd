import { error, LimitExceeded, type Assumption, type Diagnostic } from "../base/index.ts";
import { impliedSchema } from "../plans/implied-schema.ts";
import type { Plan, References, ResourceChange } from "../plans/index.ts";
import { looksLikeJson, readPlanJson, UnreadablePlan } from "../plans/json/index.ts";
import { Release } from "../releases/index.ts";
import { plainLine, renderPlan, type Line } from "../render/index.ts";
import { printJson } from "../values/index.ts";
import { isConfigurationFile, STATE_FILE, type Scenario } from "./scenario.ts";

/** What `scenario.plan` holds. */
export interface RealPlan {
  /** Empty if it is refused. */
  readonly plan: Plan;
  /** Why it cannot be read. */
  readonly refusal?: Diagnostic;
  readonly references?: References;
  /** The folder beside it as a scenario of its own, with what the plan says of the state, the variables and the release. */
  readonly folder: Scenario;
  /** The folder holds a configuration. */
  readonly hasFolder: boolean;
  readonly assumptions: readonly Assumption[];
  readonly lines: () => readonly Line[];
}

const VARIABLES_FILE = "plan.tfvars.json";

export async function readRealPlan({ plan: text = "", ...folder }: Scenario): Promise<RealPlan> {
  try {
    if (looksLikeJson(text)) return fromJson(text, folder);
    const { readPlanText } = await import("./plan-text.ts");
    return { ...readPlanText(text), folder, hasFolder: isWritten(folder) };
  } catch (problem) {
    if (!(problem instanceof UnreadablePlan || problem instanceof LimitExceeded)) throw problem;
    const title = problem instanceof LimitExceeded ? "The plan is too large" : "The plan cannot be read";
    const refusal = { ...error(title, problem.message), unsupported: true };
    return {
      plan: { resources: [], outputs: [], diagnostics: [] },
      refusal,
      folder,
      hasFolder: false,
      assumptions: [],
      lines: () => [],
    };
  }
}

function isWritten({ files }: Scenario): boolean {
  return Object.entries(files).some(([path, text]) => isConfigurationFile(path) && text.trim() !== "");
}

function fromJson(text: string, folder: Scenario): RealPlan {
  const { plan, references, release = folder.terraform, priorState = {}, variables } = readPlanJson(text);
  const settled = (): Partial<Scenario> => ({
    files: {
      ...folder.files,
      [STATE_FILE]: printJson({ format_version: "1.0", prior_state: priorState }),
      [VARIABLES_FILE]: printJson(variables),
    },
    varFiles: [...(folder.varFiles ?? []), VARIABLES_FILE],
    // The prior state is the one after the refresh.
    drift: undefined,
  });
  const printable = (change: ResourceChange): ResourceChange =>
    change.action === "no-op" && !change.movedFrom && change.importId === undefined
      ? change
      : { ...change, schema: impliedSchema([change.before, change.after]) };
  return {
    plan,
    references,
    hasFolder: isWritten(folder),
    folder: { ...folder, terraform: release, ...(isWritten(folder) && settled()) },
    assumptions: [
      {
        id: "plan-layout",
        text: "Plan JSON has no schemas, so whyplan prints it by the shape of its values. The values and actions are Terraform's, and the layout of blocks and sets may differ.",
      },
    ],
    lines: () => [
      ...renderPlan(
        { ...plan, resources: plan.resources.map(printable), drift: plan.drift?.map(printable) },
        { release: new Release(release?.match(/^0\.1[01]\./) ? undefined : release), files: new Map() },
      ),
      ...(plan.failedIn
        ? [plainLine(""), plainLine("This plan stopped at an error, which its JSON does not hold.", "error")]
        : []),
    ],
  };
}
