import type { History } from "../../explain/index.ts";
import type { Plan } from "../../plans/index.ts";
import { describeBehaviour, type BehaviourName, type Release } from "../../releases/index.ts";
import { LAYOUT } from "../../releases/table/layout.ts";
import { formatValue } from "../../render/index.ts";
import type { Loader, Session } from "../../session/index.ts";
import { isRecord, isSequence, partAt, type Value } from "../../values/index.ts";
import { openedRefitted } from "../repair/complete.ts";
import type { BehaviourDifference } from "../results.ts";
import { errorsOf, findingKey, localAddress, topAttribute } from "../simulation.ts";
import { withReleases } from "./pins.ts";
import { providerDifferences } from "./provider-differences.ts";
import { inReleaseOrder, releasesOn } from "./sweep.ts";

/** Of all that two sets of releases do differently, what changed this scenario's outcome. */
export async function decisiveDifferences(
  left: Session,
  right: Session,
  loader: Loader,
): Promise<BehaviourDifference[]> {
  const [a, b] = [left.history(), right.history()];
  if (!a || !b) return [];
  const [was, is] = [outcomeOf(left), outcomeOf(right)];
  const changed = [...was.keys(), ...is.keys()]
    .filter((fact) => was.has(fact) !== is.has(fact))
    .map((fact) => was.get(fact) ?? is.get(fact)!);
  if (changed.length === 0) return [];
  const subjects = new Set(changed);
  const ofProviders = providerDifferences(a, b).filter(({ about }) => {
    const [type, ...rest] = about.split(/[.[ ]/);
    return subjects.has(type!) || rest.slice(0, 2).some((name) => subjects.has(`${type}.${name}`));
  });
  return [...describe(await decisiveBehaviours(left, right, loader), a, b), ...ofProviders];
}

/** Each fact of an outcome, with what it is about: a type, or one of its attributes. Layout is no part of it. */
function outcomeOf(session: Session): Map<string, string> {
  const subject = (address: string, name: string = ""): string =>
    [
      localAddress(address)
        .replace(/^data\./, "")
        .split(".")[0],
      name || [],
    ]
      .flat()
      .join(".");
  const facts = new Map<string, string>();
  const errors = errorsOf(session);
  for (const { title, address = "", operands } of errors) facts.set(`error ${title}`, subject(address, operands?.name));
  for (const finding of session.explain().findings)
    facts.set(findingKey(finding), subject(finding.address, topAttribute(finding.attribute)));
  const note = (which: string, plan: Plan | undefined): void => {
    for (const { address, action, after, config } of plan?.resources ?? []) {
      if (action === "no-op") continue;
      facts.set(`${which} ${action} ${address}`, subject(address));
      for (const [name, value] of config && isRecord(config) && isRecord(after) ? after.entries : [])
        if (isSet(config!, name))
          facts.set(`${which} ${address} ${name} ${formatValue(value)}`, subject(address, name));
    }
    for (const { name, after } of plan?.outputs ?? []) facts.set(`${which} output ${name} ${formatValue(after)}`, "");
  };
  const history = session.history();
  if (!history?.plan.failedIn) note("plan", history?.plan);
  note("next", history?.next);
  return facts;
}

function isSet(config: Value, name: string): boolean {
  const value = partAt(config, name);
  return !!value && value.kind !== "null" && !(isSequence(value) && value.items.length === 0);
}

/** Bisects the releases between the two for each step at which the outcome changes, and takes what changes there. */
async function decisiveBehaviours(left: Session, right: Session, loader: Loader): Promise<Set<BehaviourName>> {
  const found = new Set<BehaviourName>();
  const ids = [left, right].map((session) => session.releases().terraform);
  const order = [...new Set([...releasesOn("terraform", left), ...releasesOn("terraform", right)])].toSorted(
    inReleaseOrder,
  );
  const textOf = (session: Session): string => [...outcomeOf(session).keys()].sort().join();
  const at = (index: number): Promise<Session> =>
    openedRefitted(withReleases(left.pinned(), { terraform: order[index] }), loader);
  const search = async (from: number, one: Session, to: number, other: Session): Promise<void> => {
    if (textOf(one) === textOf(other)) return;
    const middle = Math.trunc((from + to) / 2);
    if (Math.abs(to - from) > 1) {
      const between = await at(middle);
      await search(from, one, middle, between);
      return search(middle, between, to, other);
    }
    const [a, b] = [one.history()?.release, other.history()?.release];
    const differing =
      a && b
        ? [...a.consulted(), ...b.consulted()].filter((name) => !Object.hasOwn(LAYOUT, name) && differ(a, b, name))
        : [];
    // The two languages have little in common, and that they differ says it all.
    for (const name of differing.includes("language") ? (["language"] as const) : differing) found.add(name);
  };
  const [from, to] = ids.map((id) => order.indexOf(id));
  if (from !== to) await search(from!, left, to!, await at(to!));
  return found;
}

function differ(left: Release, right: Release, name: BehaviourName): boolean {
  return JSON.stringify(left.era(name).value) !== JSON.stringify(right.era(name).value);
}

function describe(
  names: Iterable<BehaviourName>,
  { release: left }: History,
  { release: right }: History,
): BehaviourDifference[] {
  return [...names]
    .filter((name) => differ(left, right, name))
    .map((name) => {
      const [a, b] = [left.era(name), right.era(name)];
      return {
        about: describeBehaviour(name),
        left: `${left.product} ${left.version} ${a.does}.`,
        right: `${right.product} ${right.version} ${b.does}.`,
        evidence: a.evidence.source === b.evidence.source ? [a.evidence] : [a.evidence, b.evidence],
      };
    });
}
