import { goQuote, type Range, type Site } from "../../base/index.ts";
import { nearName, treesIn } from "../../config/index.ts";
import type { Reduction } from "../../evaluate/index.ts";
import { keyOf, type Expression } from "../../syntax/index.ts";
import { isRecord, isSequence, partAt, partsOf, type Value } from "../../values/index.ts";
import { upperFirst } from "../errors/names.ts";
import { misspeltAs, namesIn } from "../errors/near.ts";
import type { Told } from "../errors/refusal.ts";
import { misspeltKeyFix, renamed } from "../errors/rewrites.ts";
import { Scene } from "../errors/scene.ts";
import type { Operand } from "../errors/search.ts";
import { typeAt } from "../errors/types.ts";
import type { Suspect } from "../finding.ts";
import { rangeKey, visitModule } from "../read/source.ts";
import { argumentAt, perTrace, type Trace } from "../read/trace.ts";
import type { Rule } from "../rule.ts";
import { occurrencesOf } from "../stepper/occurrences.ts";
import { reach } from "../stepper/trail.ts";

/** `try()`, `can()` or the default of `lookup()` hides that a name is misspelt. */
export const rule: Rule = {
  kind: "hidden-typo",
  rank: 76,
  detect: ({ trace }) => (trace ? hiddenTypos(trace) : []),
};

/** A name that is written in the source was asked of a value that does not have it. */
interface Miss {
  readonly site: Site;
  /** Of the attribute, the index or lookup()'s second argument. */
  readonly range: Range;
  readonly name: string;
  readonly value: Value;
}

/** How often each name is read from something, anywhere in the configuration. */
const namesRead = perTrace(({ history: { configuration } }) => {
  const counts = new Map<string | number, number>();
  const note = (expression: Expression): void => {
    const key = expression.kind === "call" && expression.name === "lookup" ? expression.args[1] : undefined;
    const names = "steps" in expression ? expression.steps.map(keyOf) : key?.kind === "string" ? [key.value] : [];
    for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  };
  for (const module of new Set(configuration ? [...treesIn(configuration.root)].map((tree) => tree.module) : []))
    visitModule(module, note);
  return counts;
});

function missesIn(trace: Trace): Miss[] {
  const lookups = trace.events("called", "plan").flatMap(({ event: { name, args, range }, site }): Miss | [] => {
    const [value, key] = args;
    if (name !== "lookup" || !value || !isRecord(value) || key?.kind !== "string" || value.entries.has(key.value))
      return [];
    const call = trace.source.expression(range);
    const written = call?.kind === "call" ? call.args[1] : undefined;
    return written?.kind === "string" ? { site, range: written.range, name: key.value, value } : [];
  });
  return [...trace.events("name-missed", "plan").map(({ event, site }) => ({ ...event, site })), ...lookups];
}

function hiddenTypos(trace: Trace): Suspect[] {
  const seen = new Set<string>();
  return missesIn(trace).flatMap((miss): Suspect | [] => {
    const { site, range, name, value } = miss;
    const near =
      seen.has(rangeKey(range)) || value.marks?.some((mark) => mark.startsWith("assumed:"))
        ? undefined
        : (misspeltAs(name, namesIn(value)) ?? (name.length >= 6 ? nearName(name, namesIn(value)) : undefined));
    if (near === undefined || trace.errors.at(range)) return [];
    seen.add(rangeKey(range));
    const occurrence = occurrencesOf(trace).holding(site, range);
    const argument = { ...argumentAt(site), range };
    const scene = new Scene({ trace, argument, occurrence });
    const found = swallowed(scene, miss, near);
    if (!found) return [];
    // A name that the configuration reads elsewhere is one in its own right, unless the type rules out the other.
    const isDeclared = isClosed(scene, found.receiver);
    const isReadToo = namesRead(trace).has(near);
    const isDoubtful =
      isReadToo || misspeltAs(name, [near]) === undefined || isPluralOfOne(miss, near, found.call.value);
    if ((isDoubtful && !isDeclared) || found.readsNear) return [];
    return { argument, tell: () => tell(scene, miss, near, found, isDeclared) };
  });
}

/** `try(x.names, [])` beside a string called `name` asks for something else. */
function isPluralOfOne({ name, value }: Miss, near: string, fallback: Value): boolean {
  const other = partAt(value, near);
  return (
    (name === `${near}s` || near === `${name}s`) &&
    !!other &&
    fallback.kind !== "null" &&
    isSequence(other) !== isSequence(fallback)
  );
}

interface Swallowed {
  readonly call: Reduction;
  readonly receiver: Operand;
  /** Another argument of the call tries the other spelling. */
  readonly readsNear: boolean;
}

function swallowed(scene: Scene, { range, name }: Miss, near: string): Swallowed | undefined {
  const isMiss = (value: Value | undefined): boolean =>
    !!value && namesIn(value).includes(near) && !namesIn(value).includes(name);
  const isLookup = ({ expression, parts }: Reduction): boolean =>
    expression.kind === "call" && expression.args[1]?.range === range && isMiss(parts[0]?.value);
  const spot = scene.search.find(
    (part) =>
      isLookup(part) ||
      part.events.some((event) => event.kind === "name-missed" && event.range === range && isMiss(event.value)),
  );
  if (!spot) return undefined;
  const { reduction, around } = spot;
  const call = isLookup(reduction)
    ? reduction
    : around.findLast(({ expression }) => expression.kind === "call" && /^(try|can)$/.test(expression.name));
  const receiver =
    call === reduction ? scene.search.part(spot, reduction.parts[0]!.expression) : scene.search.receiver(spot, range);
  const words = scene.trace.source.text(call?.expression.range).split(/[^\w-]+/);
  return call && receiver && { call, receiver, readsNear: words.includes(near) };
}

/** Whether a variable's type or a resource's schema lists all that the value can have. */
function isClosed(scene: Scene, receiver: Operand): boolean {
  const hop = receiver.trail.hops.findLast(({ name }) => scene.trace.source.variable(name));
  const isPassedOn =
    !receiver.trail.maker &&
    !!hop &&
    receiver.trail.hops.slice(receiver.trail.hops.indexOf(hop) + 1).every(({ maker }) => !maker);
  const declared = isPassedOn
    ? typeAt(scene.trace.source.variable(hop.name)!.type, [...hop.path, ...hop.lacks])
    : undefined;
  return declared?.kind === "object" || !!scene.search.declarationOf(receiver)?.isInstance;
}

function tell(
  scene: Scene,
  { range, name }: Miss,
  near: string,
  { call, receiver }: Swallowed,
  isDeclared: boolean,
): Told {
  const { picture } = scene;
  const by = `${call.expression.kind === "call" && call.expression.name}()`;
  const intended = isRecord(receiver.value) ? receiver.value.entries.get(near) : undefined;
  const isHidden = picture.hides(receiver.value);
  const shown = isHidden ? "a name much like it" : near;
  const instead = intended && !isHidden && by !== "can()" ? `, in place of ${picture.text(intended)}` : "";
  scene.drawTrail(receiver).drawOperand(receiver, [`${upperFirst(receiver.name)} has ${shown}.`], [{ path: [near] }]);
  scene
    .beside("Asked for", [{ id: "asked", text: name, note: "not there", state: "error" }])
    .step("Not there", [`It is asked for ${name}, which it does not have.`], range);
  scene
    .beside(by, [{ id: "result", text: picture.text(call.value) }])
    .step("Swallowed", [`${by} hides that, and gives ${picture.text(call.value)}${instead}.`], call.expression.range);
  const inCode = renamed(scene, range, name, near, `Read ${near}`);
  const inData = isDeclared ? undefined : misspeltKeyFix(scene, receiver, near, name);
  const [first] = receiver.trail.hops;
  const siblings =
    first && first.path.length > 0 ? [...partsOf(reach(first.whole.value, first.path.slice(0, -1))!)] : [];
  const isSpeltSoElsewhere =
    siblings.some((each) => namesIn(each).includes(name)) || namesRead(scene.trace).get(name)! > 1;
  const isGivenFromOutside = inData?.edits[0]?.range.file !== range.file;
  return scene.done({
    title: isHidden
      ? `${by} hides that ${name} is misspelt`
      : `${by} hides that ${goQuote(name)} and ${goQuote(near)} differ`,
    summary: [
      `${receiver.name} has ${shown}, but is asked for ${name}.`,
      `${by} hides the error, so the result is ${picture.text(call.value)}${instead}.`,
      scene.names.provenance(receiver, upperFirst(receiver.name)),
    ],
    advice: "Spell the two alike.",
    fixes: isHidden ? [] : isSpeltSoElsewhere && inData ? [inData] : [inCode, isGivenFromOutside && inData],
  });
}
