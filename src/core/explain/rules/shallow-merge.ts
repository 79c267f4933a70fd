import { append, formatPath } from "../../base/index.ts";
import type { Reduction } from "../../evaluate/index.ts";
import { deepMarks, isRecord, standInsOf, type RecordValue, type Value } from "../../values/index.ts";
import { listing, ordinal } from "../draw/words.ts";
import { upperFirst } from "../errors/names.ts";
import type { Told } from "../errors/refusal.ts";
import { Scene } from "../errors/scene.ts";
import type { Fix, Suspect } from "../finding.ts";
import { isEmpty } from "../read/compare.ts";
import { identityOf } from "../read/identity.ts";
import { rangeKey } from "../read/source.ts";
import { argumentAt, type Trace } from "../read/trace.ts";
import type { Rule } from "../rule.ts";
import { occurrencesOf } from "../stepper/occurrences.ts";
import { into, type Spot } from "../stepper/trail.ts";
import { insertion, operand } from "./edits.ts";

/** `merge()` replaces a nested object whole, and so loses the keys that only the earlier one has. */
export const rule: Rule = {
  kind: "shallow-merge",
  rank: 77,
  detect: ({ trace }) => (trace ? shallowMerges(trace) : []),
};

interface Overlap {
  readonly key: string;
  /** The positions of the two arguments, and what each has under the key. */
  readonly positions: readonly [number, number];
  readonly earlier: RecordValue;
  readonly later: RecordValue;
  readonly lost: readonly string[];
}

function overlapsIn(args: readonly Value[]): Overlap[] {
  const holders = new Map<string, { position: number; value: Value }[]>();
  args.forEach((arg, position) => {
    if (isRecord(arg)) for (const [key, value] of arg.entries) append(holders, key, { position, value });
  });
  return [...holders].flatMap(([key, all]): Overlap | [] => {
    const { position, value: later } = all.at(-1)!;
    // An empty object in its place is a way of switching something off.
    if (!isRecord(later) || later.entries.size === 0) return [];
    for (const { position: first, value: earlier } of all.slice(0, -1)) {
      const lost = isRecord(earlier)
        ? [...earlier.entries]
            .filter(([name, part]) => !later.entries.has(name) && (!isEmpty(part) || "value" in part))
            .map(([name]) => name)
        : [];
      if (isRecord(earlier) && lost.length > 0) return { key, positions: [first, position], earlier, later, lost };
    }
    return [];
  });
}

function shallowMerges(trace: Trace): Suspect[] {
  const merges = trace.events("called", "plan").filter(({ event }) => event.name === "merge");
  const merged = new Set(merges.flatMap(({ event }) => event.args.map(identityOf)));
  // Where the two nested objects are also merged by themselves, the author knows.
  const isLoss = ({ earlier, later }: Overlap): boolean =>
    !(merged.has(identityOf(earlier)) && merged.has(identityOf(later))) &&
    standInsOf(deepMarks(earlier)).length + standInsOf(deepMarks(later)).length === 0 &&
    later.origin?.source === "configuration";
  const seen = new Set<string>();
  return merges.flatMap(({ event: { args, range }, site }): Suspect | [] => {
    // A module's author may mean a caller's object to replace a default that it has nothing in common with.
    const counts = (overlap: Overlap): boolean =>
      isLoss(overlap) &&
      (trace.place(site.address).modules.length === 0 ||
        [...overlap.later.entries.keys()].every((name) => overlap.earlier.entries.has(name)));
    if (seen.has(rangeKey(range)) || !overlapsIn(args).some(counts)) return [];
    seen.add(rangeKey(range));
    const argument = { ...argumentAt(site), range };
    const scene = new Scene({ trace, argument, occurrence: occurrencesOf(trace).holding(site, range) });
    const lossesIn = ({ events }: Reduction): Overlap[] =>
      events.flatMap((event) =>
        event.kind === "called" && event.range === range ? overlapsIn(event.args).filter(counts) : [],
      );
    const spot = scene.search.find((part) => lossesIn(part).length > 0);
    if (!spot) return [];
    const overlaps = lossesIn(spot.reduction);
    const isSecret = [spot.reduction.value, ...overlaps.flatMap(({ earlier, later }) => [earlier, later])].some(
      (value) => scene.picture.hides(value),
    );
    return isSecret ? [] : { argument, tell: () => tell(scene, spot, overlaps) };
  });
}

function tell(scene: Scene, spot: Spot, overlaps: readonly Overlap[]): Told {
  const { key, positions, lost } = overlaps[0]!;
  const { expression, parts, value } = spot.reduction;
  const written = expression.kind === "call" ? expression.args.length : 0;
  const spreads = expression.kind === "call" && expression.expandFinal;
  const [earlier, later] = positions.map((position) => {
    const index = Math.min(position, written - 1);
    const part = parts.find((each) => expression.kind === "call" && each.expression === expression.args[index]);
    const inList = spreads && index === written - 1 ? [position - index] : [];
    const whole = scene.search.operand(into(spot, part, inList)!);
    return {
      ...whole,
      name: whole.name.startsWith("the ") ? `the ${ordinal(position)} argument` : whole.name + formatPath(inList),
      trail: scene.search.operand(into(spot, part, [...inList, key])!).trail,
    };
  });
  const gone = listing(lost);
  scene.drawOperand(
    earlier!,
    [`In ${earlier!.name}, ${key} has ${gone}.`],
    lost.map((name) => ({ path: [key, name], note: "only here" })),
  );
  scene
    .clear()
    .drawTrail(later!)
    .drawOperand(later!, [`${upperFirst(later!.name)} has its own ${key}, without ${gone}.`], [{ path: [key] }]);
  scene.show("Merged", value, [{ path: [key], state: "error", note: `no ${gone}` }]);
  scene.step(
    "Replaced whole",
    [
      `merge() looks only at the top level. The later ${key} replaces the earlier one whole, so ${gone} ${lost.length === 1 ? "is" : "are"} lost.`,
    ],
    expression.range,
  );
  return scene.done({
    title: `merge() replaces ${key} whole, and loses ${gone}`,
    summary: [
      `merge() does not go into nested objects.`,
      `The ${key} of ${later!.name} replaces that of ${earlier!.name} whole, so ${gone} ${lost.length === 1 ? "is" : "are"} lost.`,
      overlaps.length > 1 && `The same happens to ${listing(overlaps.slice(1), 4, (each) => each.key)}.`,
    ],
    advice: `Merge ${key} by itself as well.`,
    fixes: [mergedByItself(scene, spot, overlaps)],
  });
}

function mergedByItself(
  scene: Scene,
  { reduction: { expression } }: Spot,
  overlaps: readonly Overlap[],
): Fix | undefined {
  const { source } = scene.trace;
  if (expression.kind !== "call" || expression.expandFinal || !source.expression(expression.range)) return undefined;
  const entries = overlaps.map(({ key }) => {
    const step = formatPath(["x", key]).slice(1);
    // An argument may lack the key in another instance, or with other values.
    const layers = expression.args.map((arg) => `try(${operand(source, arg)}${step}, {})`);
    return `${step.replace(/^\.|^\[|\]$/g, "")} = merge(${layers.join(", ")})`;
  });
  const { range } = expression.args.at(-1)!;
  return {
    title: `Merge ${listing(overlaps, 3, ({ key }) => key)} by itself`,
    edits: [insertion(range, range.end, `, { ${entries.join(", ")} }`)],
  };
}
