import { formatPath, groupBy, type Path } from "../../base/index.ts";
import type { ResourceChange } from "../../plans/index.ts";
import { formatValue } from "../../render/index.ts";
import { STATE_FILE, type Scenario, type Session } from "../../session/index.ts";
import { isRecord, isSequence, partAt, type Value } from "../../values/index.ts";
import type { Output, PrintedError } from "../../plans/text/index.ts";
import { NOT_SHOWN } from "../repair/assembly.ts";
import { isRebuilt } from "../repair/rebuild.ts";
import type { Reproduction } from "../results.ts";
import { errorsOf, localAddress } from "../simulation.ts";
import { lackingFor } from "./lacking.ts";

const VERBS = new Map(
  Object.entries({
    create: "created",
    update: "updated",
    delete: "destroyed",
    read: "read during apply",
    "no-op": "left as it is",
  }),
);
const REDACTED = /x{3}|\*{3}|redacted|<.{0,200}>|\.\.\./i;

/** What became of one reported error or change. Without `text`, the simulation gives it. */
interface Outcome {
  readonly text?: string;
  /** whyplan lacks something that it depends on, so that its absence from the simulation says nothing. */
  readonly untested?: boolean;
}

/** Holds each reported error and change against the simulation. Undefined if the report shows neither. */
export function reproduction(
  { errors, plans }: Output,
  session: Session,
  scenario: Scenario,
): Reproduction | undefined {
  if (isRebuilt(scenario)) {
    const summary =
      "The state was rebuilt from the plan's own lines, so the simulation repeats them and serves to check workarounds.";
    return { verdict: "not tested", summary, differences: [] };
  }
  const history = session.history();
  const simulated = [...(history?.plan.resources ?? []), ...(history?.next?.resources ?? [])];
  const exact = groupBy(simulated, ({ address }) => address);
  const local = groupBy(simulated, ({ address }) => localAddress(address));
  const titles = [...new Set(errorsOf(session).map(({ title }) => title))];
  const lacking = lackingFor(session, scenario);
  const hasState = STATE_FILE in scenario.files;
  const outcome = (miss: string | undefined, subject: string, lack: string | undefined): Outcome =>
    miss && lack ? { text: `${subject} could not be tried: ${lack}.`, untested: true } : { text: miss };

  const outcomes = [
    ...errors.map((error) => outcome(errorMiss(error, titles), `The error "${error.title}"`, lacking.ofError(error))),
    ...plans.flatMap(({ resources }) =>
      resources.map((change) => {
        const candidates = exact.get(change.address) ?? local.get(localAddress(change.address)) ?? [];
        return outcome(
          changeMiss(change, candidates, titles[0], hasState),
          `The change of ${change.address}`,
          lacking.ofChange(change),
        );
      }),
    ),
  ];
  if (outcomes.length === 0) return undefined;
  const differences = [...new Set(outcomes.flatMap(({ text }) => text ?? []))];
  const matched = outcomes.filter(({ text }) => text === undefined).length;
  if (matched === outcomes.length)
    return { verdict: "reproduced", summary: "The simulation reproduces what was reported.", differences };
  if (matched > 0) {
    const summary = `The simulation reproduces ${matched} of the ${outcomes.length} errors and changes that were reported.`;
    return { verdict: "partly", summary, differences };
  }
  return outcomes.some(({ untested }) => untested)
    ? { verdict: "not tested", summary: "whyplan lacks part of what is needed to try what was reported.", differences }
    : { verdict: "not reproduced", summary: "The simulation does not reproduce what was reported.", differences };
}

function errorMiss({ title, address }: PrintedError, simulated: readonly string[]): string | undefined {
  if (simulated.some((own) => own.includes(title))) return undefined;
  return `The error "${title}"${address ? ` at ${address}` : ""} does not come up in the simulation.`;
}

function verb(action: string): string {
  return VERBS.get(action) ?? "replaced";
}

function changeMiss(
  reported: ResourceChange,
  candidates: readonly ResourceChange[],
  failure: string | undefined,
  hasState: boolean,
): string | undefined {
  const says = `${reported.address} is reported as ${verb(reported.action)}`;
  if (candidates.length === 0)
    return `${says}, but ${failure ? `the simulation stops before it with "${failure}"` : "it is not in the simulated plan"}.`;
  const alike = candidates.filter(({ action }) => verb(action) === verb(reported.action));
  if (alike.length === 0) return `${says}, but is ${verb(candidates[0]!.action)} in the simulation.`;
  // Without the reporter's state, only a new resource has values that can be expected to agree.
  const differences = alike.map(({ after }) =>
    reported.action === "create" || hasState ? firstDifference(reported.after, after, []) : undefined,
  );
  return differences.every(Boolean) ? `In ${reported.address}, ${differences[0]}.` : undefined;
}

/** Only what the report prints counts, and not what it redacts or what the simulation had to make up. */
function firstDifference(reported: Value, simulated: Value | undefined, path: Path): string | undefined {
  if (
    !simulated ||
    simulated.marks ||
    reported.marks ||
    simulated.origin?.source === "stand-in" ||
    simulated.origin?.range?.file.endsWith(NOT_SHOWN)
  )
    return undefined;
  if (isRecord(reported) && isRecord(simulated)) {
    return [...reported.entries]
      .map(([name, part]) => firstDifference(part, partAt(simulated, name), [...path, name]))
      .find(Boolean);
  }
  if (isSequence(reported) && isSequence(simulated)) {
    const comparable = reported.kind === "list" && reported.items.length === simulated.items.length;
    return comparable
      ? reported.items
          .map((item, index) => firstDifference(item, simulated.items[index], [...path, index]))
          .find(Boolean)
      : undefined;
  }
  if (!("value" in reported) || !("value" in simulated)) return undefined;
  const [was, is] = [reported, simulated].map((value) => formatValue(value));
  const agree = was!.replaceAll('"', "") === is!.replaceAll('"', "") || REDACTED.test(was!) || was!.includes("\n");
  return agree ? undefined : `${formatPath(path)} is reported as ${was} and simulated as ${is}`;
}
