import { findFunction, functionNames, parameterAt } from "../../functions/index.ts";
import { compareVersions, notableReleases, Release } from "../../releases/index.ts";
import { traversalsIn } from "../../syntax/index.ts";
import type { Value } from "../../values/index.ts";
import { excerpt } from "../draw/window.ts";
import { listing } from "../draw/words.ts";
import type { Fix } from "../finding.ts";
import { isLiteral, keyText, operandsOf } from "../stepper/reductions.ts";
import { kindOf } from "../stepper/remarks.ts";
import { into, type Spot } from "../stepper/trail.ts";
import { upperFirst } from "./names.ts";
import { meantAs, namesIn } from "./near.ts";
import { nullValue } from "./nulls.ts";
import type { Told } from "./refusal.ts";
import { allParts, around, isListType, isMapType, literalBehind, renamed, wrapIn } from "./rewrites.ts";
import type { Scene } from "./scene.ts";
import type { Operand } from "./search.ts";

/** A function refuses its arguments for a reason of its own, which names no one part of them. */
export function functionRefused(scene: Scene, spot: Spot): Told | undefined {
  const { expression, scope } = spot.reduction;
  if (expression.kind !== "call") return undefined;
  const { picture } = scene;
  const { position, reason } = scene.operands;
  const args = operandsOf(spot.reduction)
    .slice(0, 12)
    .map((part) => scene.search.operand(into(spot, part, [])!));
  const builtin = findFunction(expression.name, scope.host);
  const blamed = position === undefined ? undefined : args[Math.min(position, args.length - 1)];
  if (blamed?.value.kind === "null") return nullValue(scene, blamed);

  const parameter = (arg: Operand): string =>
    (builtin && parameterAt(builtin, args.indexOf(arg))?.name) ?? "an argument";
  const computed = args.filter(({ spot: { reduction } }) => !isLiteral(reduction.expression));
  const inTemplate = readInTemplate(scene, spot, args);
  const named = inTemplate
    ? [inTemplate]
    : computed.toSorted((a, b) => Number(b === blamed) - Number(a === blamed)).slice(0, 3);
  const isHidden = picture.secret || args.some(({ value }) => picture.hides(value));
  const why = isHidden || !reason ? "" : `: ${reason.split("\n")[0]}`;
  const call = `${expression.name}()`;
  const isSpread = (arg: Operand): boolean => expression.expandFinal && arg === args.at(-1);
  const maps =
    expression.name === "merge"
      ? args.find((arg) => !isSpread(arg) && isListType(arg.value.type) && allParts(arg.value.type, isMapType))
      : undefined;

  for (const arg of named.slice(0, 2)) scene.drawTrail(arg);
  const side = picture.side();
  const items = excerpt("arguments", args, (arg) => {
    const [error] = arg.spot.reduction.errors;
    const note = `${parameter(arg)}${computed.includes(arg) ? `: ${arg.name}` : ""}`;
    return error
      ? { id: `failed${args.indexOf(arg)}`, text: arg.name, note: error.title, state: "error" }
      : side.item(arg.value, { note, depth: args.length > 2 ? 0 : 1, ...(arg === blamed && { state: "error" }) });
  });
  const given =
    args.length === 0
      ? "no arguments"
      : listing(args, 4, ({ value, spot: { reduction } }) =>
          reduction.errors.length > 0 ? "an error" : "value" in value ? picture.text(value) : kindOf(picture, value),
        );
  scene
    .clear()
    .beside("Arguments", items)
    .step("Arguments", [`${call} is given ${given}.`], expression.range);
  scene.drawRefusal(call, { text: "fails", note: why.slice(2) || undefined }, [`It fails${why}.`]);

  const facts = named.flatMap((arg) => {
    const [error] = arg.spot.reduction.errors;
    if (error) return `${arg.name} fails with "${error.title}".`;
    const origin = scene.names.provenance(arg);
    const isSaid = origin?.startsWith(`${arg.name} `) && origin.includes(picture.text(arg.value));
    return [!isSaid && `${upperFirst(arg.name)} is ${scene.names.words(arg.value)}.`, origin];
  });
  if (maps) {
    // Only the last argument can be spread.
    const [before, after] = maps === args.at(-1) ? ["", "..."] : ["merge(", "...)"];
    return scene.done({
      title: `merge() is given ${maps.name} as one list`,
      summary: [
        `merge() takes each map as an argument of its own, and ${maps.name} is a list of them.`,
        scene.names.provenance(maps),
      ],
      advice: "Write ... after the list, which makes an argument of each element.",
      fixes: [around(scene, "Spread the list with ...", maps.range, before, after)],
    });
  }
  return scene.done({
    title: `${call} cannot take ${blamed && !inTemplate ? blamed.name : named.length === 1 ? named[0]!.name : "these arguments"}`,
    summary: [`${call} fails${why}.`, ...facts],
    fixes: isHidden ? [] : otherFixes(scene, expression.name, args, blamed),
  });
}

/** Where a template fails: the one of its variables that it reads there. */
function readInTemplate(scene: Scene, spot: Spot, [, variables]: readonly Operand[]): Operand | undefined {
  const written = operandsOf(spot.reduction);
  const template = spot.reduction.parts.find((part) => !written.includes(part));
  const range = template?.errors[0]?.range;
  const reads = template && range ? traversalsIn(template.expression) : [];
  const read = reads.find((each) => each.range.start <= range!.end && range!.start <= each.range.end);
  const operand = read && variables && scene.search.operand({ ...variables.spot, path: [read.root] });
  return operand && { ...operand, name: `the template's ${read.root}` };
}

function otherFixes(
  scene: Scene,
  name: string,
  args: readonly Operand[],
  blamed: Operand | undefined,
): (Fix | false | undefined)[] {
  const [first, second] = args;
  const key = keyText(second?.value);
  const near = name === "lookup" && first && key !== undefined ? meantAs(key, namesIn(first.value)) : undefined;
  if (near) return [renamed(scene, literalBehind(second!) ?? second!.range, key!, near)];
  const isKind = (test: (value: Value) => boolean): Operand[] => args.filter(({ value }) => test(value));
  if (name === "concat") {
    const [sets, strings] = [isKind(({ type }) => type.kind === "set"), isKind(({ type }) => type.kind === "string")];
    const edits = [
      ...sets.map(({ range }) => wrapIn(scene, "", range, "tolist")),
      ...strings.map(({ range }) => around(scene, "", range, "[", "]")),
    ].flatMap((each) => each?.edits ?? []);
    return [edits.length > 0 && { title: "Make a list of each argument", edits }];
  }
  const culprit = blamed ?? first;
  const takesList =
    ["element", "contains", "index", "slice", "flatten", "toset", "tolist", "one"].includes(name) && culprit === first;
  if (takesList && culprit && isMapType(culprit.value.type))
    return [
      wrapIn(scene, "Take its keys()", culprit.range, "keys"),
      wrapIn(scene, "Take its values()", culprit.range, "values"),
    ].toSorted(() => (name === "contains" ? 0 : -1));
  return [];
}

export function unknownFunction(scene: Scene): Told {
  const { name = "" } = scene.operands;
  const { trace, argument } = scene;
  const range = argument.range!;
  const near = meantAs(name, functionNames(trace.history.release));
  const { product, version } = trace.history.release;
  const later = notableReleases()
    .map((id) => new Release(id))
    .find(
      (other) =>
        other.product === product && compareVersions(other.version, version) > 0 && functionNames(other).includes(name),
    );
  scene.drawSource(range, [`${name}() is called in ${trace.source.place(range)}.`]);
  scene.drawRefusal(trace.tool, { text: `${name}()`, note: "no such function" }, [
    `${trace.tool} has no function of that name.`,
  ]);
  return scene.done({
    title: `${trace.tool} has no function ${name}()`,
    summary: [
      `${argument.address} calls ${name}(), which ${trace.tool} does not have.`,
      later ? `${later.product} ${later.version} has it.` : near && `Was ${near}() meant?`,
    ],
    advice: "Correct the name, or use a release that has the function.",
    fixes: [
      !!near && renamed(scene, range, name, near, `Call ${near}()`),
      later && { title: `Try ${later.product} ${later.version}`, edits: [], terraform: later.id },
    ],
  });
}
