import { formatPath, startWork, untraced, type Path } from "../../base/index.ts";
import { constantScope, misfitOf, withTypeDefaults, writtenType } from "../../evaluate/index.ts";
import { findFunction, parameterAt } from "../../functions/index.ts";
import { isNestedBlock } from "../../schema/index.ts";
import {
  convert,
  DYNAMIC,
  isCollectionType,
  isPrimitiveType,
  isRecord,
  listType,
  mapType,
  setType,
  someDeep,
  STRING,
  BOOL,
  NUMBER,
  type Type,
} from "../../values/index.ts";
import { listing, withArticle } from "../draw/words.ts";
import { retype } from "../rules/edits.ts";
import { joinName } from "../stepper/definitions.ts";
import { partFor, unwrapped } from "../stepper/reductions.ts";
import { kindOf } from "../stepper/remarks.ts";
import { into, reach, type Spot } from "../stepper/trail.ts";
import { upperFirst } from "./names.ts";
import { meantAs, namesIn } from "./near.ts";
import type { Told } from "./refusal.ts";
import { remedyFor } from "./remedies.ts";
import { isListType, misspeltKeyFix, rewrite } from "./rewrites.ts";
import type { Scene } from "./scene.ts";
import { converts, difference, oddOneOut, typeItem, typeText } from "./types.ts";

/** A value, and the type that something asks of it. */
interface Demand {
  readonly spot: Spot;
  readonly wanted: Type;
  /** Who asks: `vpc_id`, `var.settings`, `join()`, `a string template`. */
  readonly taker: string;
}

const BY_OPERAND = new Map(
  Object.entries({
    template: "a string template",
    for: "a for expression",
    condition: "a condition",
    key: "a key",
    operator: "the operator",
    "...": "the ... after it",
  }),
);
const NAMED_TYPES = new Map(
  Object.entries({
    string: STRING,
    number: NUMBER,
    bool: BOOL,
    tostring: STRING,
    tonumber: NUMBER,
    tobool: BOOL,
    tolist: listType(DYNAMIC),
    toset: setType(DYNAMIC),
    tomap: mapType(DYNAMIC),
  }),
);

export function isConversion(name: string | undefined): boolean {
  return !!name?.startsWith("to") && NAMED_TYPES.has(name);
}

/** The operand of the failing expression at which the error points. */
export function operandAt(scene: Scene, spot: Spot): Spot | undefined {
  const { range } = scene.error!;
  const { parts } = spot.reduction;
  const at = parts.filter(
    ({ expression }) => expression.range.start === range?.start && expression.range.end === range.end,
  );
  const isAtFault = ({ value }: (typeof parts)[number]): boolean =>
    scene.error!.code === "null-value" ? value.kind === "null" : value.type.kind !== scene.operands.wanted;
  return into(
    spot,
    at.find(isAtFault) ??
      parts.find(({ value }) => scene.error!.code === "null-value" && value.kind === "null") ??
      at[0],
    [],
  );
}

function demandOf(scene: Scene): Demand | undefined {
  const { trace, argument, operands, error } = scene;
  const whole = scene.search.whole();
  if (error?.code === "argument-type") {
    const member = trace.member(argument);
    return whole && member && !isNestedBlock(member)
      ? { spot: whole, wanted: writtenType(member), taker: scene.taker }
      : undefined;
  }
  if (error?.code === "variable-type") {
    const address = whole?.occurrence.site.address ?? "";
    const wanted = (trace.source.variable(address) ?? trace.source.output(address))?.type;
    return whole && wanted && { spot: whole, wanted, taker: address };
  }
  const failing = scene.search.failing();
  if (!failing) return undefined;
  const { expression, scope } = failing.reduction;
  if (error?.code === "operand-type") {
    const spot = operandAt(scene, failing);
    return (
      spot && {
        spot,
        wanted: NAMED_TYPES.get(operands.wanted ?? "") ?? listType(DYNAMIC),
        taker: BY_OPERAND.get(operands.by ?? "") ?? "it",
      }
    );
  }
  if (expression.kind !== "call") return undefined;
  const { position = 0 } = operands;
  const builtin = findFunction(expression.name, scope.host);
  const wanted = isConversion(expression.name)
    ? NAMED_TYPES.get(expression.name)
    : builtin && parameterAt(builtin, position)?.type;
  const spread = expression.expandFinal ? position - (expression.args.length - 1) : -1;
  const spot = into(
    failing,
    partFor(failing.reduction, expression.args[Math.min(position, expression.args.length - 1)]),
    spread >= 0 ? [spread] : [],
  );
  return spot && wanted && { spot, wanted, taker: `${expression.name}()` };
}

/** The part of a value that does not convert, and the type that it should have. */
function failureOf(
  scene: Scene,
  { spot, wanted, taker }: Demand,
): { path: Path; wanted: Type; missing?: readonly string[] } {
  const work = untraced(startWork());
  const given = reach(spot.reduction.value, spot.path)!;
  const value = withTypeDefaults(
    given,
    scene.trace.source.variable(taker)?.typeDefaults,
    constantScope(spot.reduction.scope.host),
    work,
  );
  const result = convert(value, wanted, work);
  if (result.ok) return { path: [], wanted };
  // In a collection, one element's type stands for all, and the path names only the first.
  const path = result.path.slice(
    0,
    result.path.findLastIndex((_, index) => reach(given, result.path.slice(0, index + 1))) + 1,
  );
  const { missing } = misfitOf(value, result);
  return path.length === result.path.length && !scene.picture.hides(given)
    ? { path, wanted: result.wanted, missing }
    : { path: [], wanted };
}

/** A value does not convert to the type that an argument, a variable, a function or an operator asks for. */
export function misfit(scene: Scene): Told | undefined {
  const demand = demandOf(scene);
  if (!demand) return undefined;
  const { picture } = scene;
  const { spot, taker } = demand;
  const failure = failureOf(scene, demand);
  const part = reach(spot.reduction.value, [...spot.path, ...failure.path])!;
  const isUnlike =
    isCollectionType(failure.wanted) &&
    isListType(failure.wanted) === isListType(part.type) &&
    !isPrimitiveType(part.type) &&
    !someDeep(part, (each) => isRecord(each) && picture.hides(each)) &&
    !picture.hides(part);
  const unlike = isUnlike ? oddOneOut(part) : undefined;
  const path = unlike ? [...failure.path, unlike.odd] : failure.path;
  const whole = scene.search.operand(spot);
  const culprit = scene.search.operand({ ...spot, path: [...spot.path, ...path] });
  const isVariable = scene.error?.code === "variable-type";
  const isReference = unwrapped(spot.reduction).expression.kind === "traversal";
  const base = isReference ? whole.name : isVariable ? scene.trace.place(taker).local : undefined;
  const name =
    path.length === 0
      ? isVariable && !isReference
        ? `the value for ${taker}`
        : whole.name
      : base
        ? joinName(base, formatPath(path))
        : `${formatPath(path).replace(/^\[(\d+)\]/, "element $1")} of ${whole.name}`;
  const origin = scene.names.provenance({ ...culprit, name });
  const place =
    !origin &&
    path.length > 0 &&
    `It is written in ${scene.trace.source.place(culprit.trail.end.reduction.expression.range)}.`;
  const is =
    picture.hides(culprit.value) || !("value" in culprit.value)
      ? kindOf(picture, culprit.value).replace("tuple", "list")
      : `the ${culprit.value.kind} ${picture.text(culprit.value)}`;

  scene.drawTrail(culprit, "does not fit");
  scene.drawOperand(
    { ...whole, name: base ?? whole.name },
    [`${upperFirst(name)} is ${is}.`],
    [{ path, state: "error" }, ...(unlike ? [{ path: [...failure.path, unlike.usual], note: "unlike this" }] : [])],
  );
  const compare = (
    titles: readonly [string, string],
    items: readonly [ReturnType<typeof typeItem>, ReturnType<typeof typeItem>],
    caption: string,
  ): void => {
    scene.clear().beside(titles[0], [items[0]]);
    scene.beside(titles[1], [{ ...items[1], from: [] }]);
    scene.stop([caption]);
  };

  if (unlike) {
    const [odd, usual] = [culprit.value.type, reach(part, [unlike.usual])!.type];
    const names = [unlike.odd, unlike.usual].map((step) => (typeof step === "number" ? `element ${step}` : step)) as [
      string,
      string,
    ];
    const type = typeText(failure.wanted);
    const rule = `In ${type}, any stands for one type that all elements must share.`;
    compare(
      names,
      [typeItem("odd", odd, usual), typeItem("usual", usual, odd)],
      `${rule} There is none, because ${difference(odd, usual, names)}.`,
    );
    const [call] = spot.around.slice(-1);
    return scene.done({
      title: `${names[0]} is unlike the other elements of ${isVariable ? taker : whole.name}`,
      summary: [
        `${taker} ${isVariable ? "is declared as" : "makes a"} ${type}, so all its elements must have the same type, but ${difference(odd, usual, names)}.`,
        origin ?? place,
      ],
      advice: isVariable
        ? "Declare the type in full, with optional() for what some elements lack, or declare it as plain any."
        : "Leave the conversion out: a tuple or an object may hold values of unlike types.",
      fixes: isVariable
        ? retype(scene.trace, taker, /\b(list|map|set)\(any\)/, "any")
        : [
            isConversion(taker.slice(0, -2)) &&
              rewrite(scene, `Drop ${taker}`, call!.expression.range, scene.code(whole.range) ?? ""),
          ],
    });
  }

  const { wanted, missing } = failure;
  const given = culprit.value.type;
  const isHidden = someDeep(culprit.value, (each) => picture.hides(each));
  const givenItem =
    isHidden || !missing
      ? { id: "given", text: scene.names.typeOf(culprit.value), state: "error" as const }
      : typeItem("given", given, wanted, (a, b) => a !== given && converts(a, b));
  const items = [
    givenItem,
    missing
      ? typeItem("wanted", wanted, given, (a, b) => a !== wanted && converts(b, a))
      : { id: "wanted", text: scene.operands.wanted === "collection" ? "list, set or map" : typeText(wanted) },
  ] as const;
  if (missing) {
    const near = meantAs(
      missing[0]!,
      namesIn(culprit.value).filter((each) => wanted.kind === "object" && !wanted.attributes.has(each)),
    );
    const lacks = `lacks ${listing(missing)}`;
    compare(
      ["Given", `${taker} needs`],
      items,
      `The type of ${taker} requires ${listing(missing)}, which ${missing.length === 1 ? "is" : "are"} not there.`,
    );
    return scene.done({
      title: `${name} ${lacks}`,
      summary: [
        `${name} ${lacks}, which the type of ${taker} requires.`,
        origin ?? place,
        near && `It has ${near}, which may be a slip for ${missing[0]}.`,
      ],
      advice: `Set ${listing(missing)} there${isVariable ? ", or declare it with optional()" : ", to null if it has no value"}.`,
      fixes: [!!near && misspeltKeyFix(scene, culprit, near, missing[0]!)],
    });
  }

  const needs =
    scene.operands.wanted === "collection" ? "a collection" : withArticle(typeText(wanted).replace("(any)", ""));
  const where = path.length > 0 ? " there" : "";
  compare(
    ["Given", `${upperFirst(taker)} needs`],
    items,
    `${upperFirst(taker)} needs ${needs}${where}, and ${isPrimitiveType(given) && isPrimitiveType(wanted) ? "this one does not read as one" : `${withArticle(scene.names.typeOf(culprit.value))} does not convert to that`}.`,
  );
  const remedy = remedyFor(scene, demand, culprit, path, wanted);
  return scene.done({
    title:
      remedy.title ?? `${name} is ${withArticle(scene.names.typeOf(culprit.value))}, where ${taker} needs ${needs}`,
    summary: [
      `${upperFirst(taker)} needs ${needs}${path.length > 0 ? ` for ${name}, which is ${is}` : `, and ${name} is ${is}`}.`,
      remedy.cause,
      origin ?? place,
    ],
    advice: remedy.advice,
    fixes: remedy.fixes,
  });
}
