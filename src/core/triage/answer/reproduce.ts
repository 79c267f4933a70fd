import { formatPath, groupBy, type Path } from "../../base/index.ts";
import type { Change } from "../../explain/index.ts";
import type { ResourceChange } from "../../plans/index.ts";
import { formatValue } from "../../render/index.ts";
import { STATE_FILE, type Scenario, type Session } from "../../session/index.ts";
import { isRecord, isSequence, partAt, type Value } from "../../values/index.ts";
import type { Output, ReportedError } from "../../plans/text/index.ts";
import { NOT_SHOWN } from "../repair/draft.ts";
import type { Reproduction } from "../results.ts";
import { errorsOf, localAddress } from "../simulation.ts";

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

/** Holds each reported error and change against the simulation. Undefined if the report shows no output. */
export function reproduction(
  { errors, plans }: Output,
  session: Session,
  scenario: Scenario,
): Reproduction | undefined {
  const history = session.history();
  const simulated = [...(history?.plan.resources ?? []), ...(history?.next?.resources ?? [])];
  const exact = groupBy(simulated, ({ address }) => address);
  const local = groupBy(simulated, ({ address }) => localAddress(address));
  const candidatesFor = ({ address }: Change): ResourceChange[] =>
    exact.get(address) ?? local.get(localAddress(address)) ?? [];
  const titles = [...new Set(errorsOf(session).map(({ title }) => title))];
  const misses = [
    ...errors.map((error) => errorMiss(error, titles)),
    ...plans.flatMap(({ resources }) =>
      resources.map((change) => changeMiss(change, candidatesFor(change), titles[0], STATE_FILE in scenario.files)),
    ),
  ];
  if (misses.length === 0) return undefined;
  const differences = [...new Set(misses.filter((miss) => miss !== undefined))];
  const matched = misses.filter((miss) => miss === undefined).length;
  if (differences.length === 0)
    return { verdict: "reproduced", summary: "The simulation reproduces what was reported.", differences };
  if (matched === 0)
    return { verdict: "not reproduced", summary: "The simulation does not reproduce what was reported.", differences };
  return {
    verdict: "partly",
    summary: `The simulation reproduces ${matched} of the ${misses.length} errors and changes that were reported.`,
    differences,
  };
}

function errorMiss({ title, address }: ReportedError, simulated: readonly string[]): string | undefined {
  if (simulated.some((own) => own.includes(title))) return undefined;
  return `The error "${title}"${address ? ` at ${address}` : ""} does not come up in the simulation.`;
}

function verb(action: string): string {
  return VERBS.get(action) ?? "replaced";
}

function changeMiss(
  reported: Change,
  candidates: readonly ResourceChange[],
  failure: string | undefined,
  hasState: boolean,
): string | undefined {
  const says = `${reported.address} is reported as ${verb(reported.action)}`;
  if (candidates.length === 0)
    return `${says}, but ${failure ? `the simulation stops before it with "${failure}"` : "it is not in the simulated plan"}.`;
  const alike = candidates.filter(({ action }) => verb(action) === verb(reported.action));
  if (alike.length === 0)
    return `${says}, but is ${verb(candidates[0]!.action)} in the simulation${hasState ? "" : ", which has no state to start from"}.`;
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
