import { formatPath, startWork, untraced, type Path } from "../../base/index.ts";
import { parseReference } from "../../config/index.ts";
import { constantScope, misfitOf, withTypeDefaults, writtenType } from "../../evaluate/index.ts";
import { findFunction, parameterAt } from "../../functions/index.ts";
import { isNestedBlock } from "../../schema/index.ts";
import {
  convert,
  DYNAMIC,
  isCollectionType,
  isPrimitiveType,
  isRecord,
  isSequence,
  listType,
  mapType,
  partTypes,
  setType,
  someDeep,
  STRING,
  BOOL,
  NUMBER,
  type Type,
  type Value,
} from "../../values/index.ts";
import { listing, withArticle } from "../draw/words.ts";
import type { Fix } from "../finding.ts";
import { retype } from "../rules/edits.ts";
import { joinName } from "../stepper/definitions.ts";
import { partFor, unwrapped } from "../stepper/reductions.ts";
import { kindOf } from "../stepper/remarks.ts";
import { into, reach, type Spot } from "../stepper/trail.ts";
import { misspeltKeyFix, namesIn } from "./access.ts";
import { meantAs } from "./near.ts";
import type { Told } from "./refusal.ts";
import {
  allParts,
  around,
  attributesFor,
  flattening,
  isListType,
  isMapType,
  rewrite,
  suffixed,
  wrapIn,
} from "./rewrites.ts";
import { afterRepetition, upperFirst, type Operand, type Scene } from "./scene.ts";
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
  const whole = scene.whole();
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
  const failing = scene.failing();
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
  const whole = scene.operand(spot);
  const culprit = scene.operand({ ...spot, path: [...spot.path, ...path] });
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
  const origin = scene.provenance({ ...culprit, name });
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
      ? { id: "given", text: scene.typeOf(culprit.value), state: "error" as const }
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
    `${upperFirst(taker)} needs ${needs}${where}, and ${isPrimitiveType(given) && isPrimitiveType(wanted) ? "this one does not read as one" : `${withArticle(scene.typeOf(culprit.value))} does not convert to that`}.`,
  );
  const remedy = remedyFor(scene, demand, culprit, path, wanted);
  return scene.done({
    title: remedy.title ?? `${name} is ${withArticle(scene.typeOf(culprit.value))}, where ${taker} needs ${needs}`,
    summary: [
      `${upperFirst(taker)} needs ${needs}${path.length > 0 ? ` for ${name}, which is ${is}` : `, and ${name} is ${is}`}.`,
      remedy.cause,
      origin ?? place,
    ],
    advice: remedy.advice,
    fixes: remedy.fixes,
  });
}

interface Remedy {
  readonly title?: string;
  readonly cause?: string;
  readonly advice?: string;
  readonly fixes: readonly (Fix | false | undefined)[];
}

/** The resource that a value is an instance of, or holds the instances of. */
function resourceBehind(scene: Scene, culprit: Operand): string | undefined {
  const direct = scene.declarationOf(culprit)?.address;
  const { expression } = (afterRepetition(culprit.trail)[0]?.end ?? culprit.trail.end).reduction;
  const reference = expression.kind === "traversal" ? parseReference(expression) : undefined;
  return direct ?? (reference?.kind === "resource" && reference.rest.length === 0 ? reference.address : undefined);
}

/** What was probably meant, going by the shapes of the given and the wanted type. */
function remedyFor(scene: Scene, { spot, taker }: Demand, culprit: Operand, path: Path, wanted: Type): Remedy {
  const narrow = scene.narrowed({ ...spot, path: [...spot.path, ...path] });
  const { expression } = narrow.reduction;
  const { range } = expression;
  const { value } = culprit;
  const given = value.type;
  const isWhole = narrow.path.length === 0;
  const isElement = narrow.path.length === 1;
  const wantedElement = isCollectionType(wanted) ? wanted.element : undefined;
  const holdsObjects =
    !!wantedElement && isPrimitiveType(wantedElement) && allParts(given, ({ kind }) => kind === "object");
  const object = holdsObjects
    ? partTypes(given)[0]!
    : isPrimitiveType(wanted) || (wantedElement && isListType(wanted) && isPrimitiveType(wantedElement))
      ? given
      : undefined;
  const name = typeof path.at(-1) === "string" && !isElement ? String(path.at(-1)) : scene.taker;
  const resource = resourceBehind(scene, culprit);
  const isEach = holdsObjects || isElement;
  const attributes = object && (resource || isEach) ? attributesFor(name, object) : [];

  if (attributes.length > 0) {
    const fixFor = (attribute: string): Fix | false | undefined => {
      const title = isEach ? `Take the ${attribute} of each` : `Take its ${attribute}`;
      if (!isEach)
        return (
          isWhole &&
          (isListType(wanted)
            ? around(scene, title, range, "[", `.${attribute}]`)
            : suffixed(scene, title, expression, `.${attribute}`))
        );
      if (isListType(narrow.reduction.value.type))
        return suffixed(scene, title, expression, `${expression.kind === "splat" ? "" : "[*]"}.${attribute}`);
      return isWhole && isListType(wanted)
        ? around(scene, title, range, "values(", `)[*].${attribute}`)
        : around(scene, title, range, "{ for key, value in ", ` : key => value.${attribute} }`);
    };
    const what = isEach
      ? `whole ${resource ? `instances of ${resource}` : "objects"}`
      : resource
        ? `the whole of ${resource}`
        : "a whole object";
    const meant = attributes.slice(0, 2).join(" or ");
    return {
      title: `${upperFirst(taker)} gets ${what}, where ${isEach ? "each one's" : "its"} ${meant} was meant`,
      cause: `It gets ${what}, and ${attributes.length > 1 ? "an attribute such as " : ""}.${attributes[0]} is missing.`,
      advice: `Add .${attributes[0]}, or whichever attribute is meant.`,
      fixes: attributes.map(fixFor),
    };
  }
  const inList = typeof path.at(-1) === "number" && !isListType(wanted) && isListType(given);
  const ofEach =
    inList && isPrimitiveType(wanted) && allParts(given, ({ kind }) => kind === "object")
      ? attributesFor(name, partTypes(given)[0]!)[0]
      : undefined;
  if (ofEach) {
    const brackets = narrow.around.at(-1)?.expression;
    const mended = `${scene.code(range)}${expression.kind === "splat" ? "" : "[*]"}.${ofEach}`;
    return {
      cause: `It is a list of whole objects, where the ${ofEach} of each was meant, and it is nested in another list.`,
      fixes: [
        isWhole &&
          brackets?.kind === "tuple" &&
          brackets.items.length === 1 &&
          rewrite(scene, `Drop the brackets, and take the ${ofEach} of each`, brackets.range, mended),
      ],
    };
  }
  if (inList) {
    return {
      cause: "The list is nested inside another, and flatten() would join them.",
      advice: "Join the inner lists with flatten().",
      fixes: [
        flattening(
          scene,
          culprit,
          scene.narrowed({ ...spot, path: [...spot.path, ...path.slice(0, -1)] }).reduction.expression.range,
        ),
      ],
    };
  }
  if (!isWhole)
    return {
      advice: isListType(given) && wanted.kind === "string" ? "Make one string of it with join()." : undefined,
      fixes: [],
    };
  if (wanted.kind === "string" && isListType(given)) {
    const isText = allParts(given, isPrimitiveType);
    const isSingle = isSequence(value) && value.items.length === 1 && scene.operands.by !== "template";
    return {
      advice: isText
        ? "Make one string of it with join(), or pick one element."
        : "Make one string of it with jsonencode(), or pick one value from it.",
      fixes: [
        isSingle && wrapIn(scene, "Take its only element with one()", range, "one"),
        isText &&
          scene.operands.by === "template" &&
          around(scene, "Join the elements with commas", range, 'join(",", ', ")"),
        ((!isText && scene.operands.by === "template") || /json|polic|definition/.test(name)) &&
          wrapIn(scene, "Encode it with jsonencode()", range, "jsonencode"),
      ],
    };
  }
  if (wanted.kind === "string" && isMapType(given))
    return {
      advice: "Pick one value from it, or make a string of it with jsonencode().",
      fixes: [wrapIn(scene, "Encode it with jsonencode()", range, "jsonencode")],
    };
  if (isListType(wanted) && !isListType(given)) {
    const asOne = !!wantedElement && converts(given, wantedElement);
    const hasCommas = value.kind === "string" && value.value.includes(",");
    return {
      advice: asOne
        ? "Put brackets around it, which makes a list of one."
        : isMapType(given)
          ? "Take its keys() or its values()."
          : undefined,
      fixes: [
        hasCommas
          ? around(scene, "Split it with split()", range, 'split(",", ', ")")
          : asOne && around(scene, "Put it in brackets", range, "[", "]"),
        isMapType(given) && wrapIn(scene, "Take its values()", range, "values"),
      ],
    };
  }
  if (isMapType(wanted) && isListType(given)) {
    const holdsMaps = allParts(given, isMapType);
    const only =
      expression.kind === "tuple" && expression.items.length === 1 ? scene.code(expression.items[0]!.range) : undefined;
    return {
      advice: holdsMaps
        ? "Join the maps with merge(), or give each element a key with a for expression."
        : "Give each element a key, with braces in place of brackets.",
      fixes: [
        partTypes(given).length === 0 && rewrite(scene, "Write {} for an empty map", range, "{}"),
        holdsMaps &&
          (only
            ? rewrite(scene, "Drop the brackets", range, only)
            : wanted.kind === "map" && around(scene, "Join the maps with merge()", range, "merge(", "...)")),
      ],
    };
  }
  if (wanted.kind === "number" && isListType(given) && /^(max|min)\(/.test(taker))
    return {
      cause: `${taker} takes each number as an argument of its own.`,
      advice: "Write ... after the list.",
      fixes: [around(scene, "Spread the list with ...", range, "", "...")],
    };
  const source = scene.nameAt(expression);
  if (wanted.kind === "bool" && scene.operands.by) {
    const test = given.kind === "string" ? ' != ""' : given.kind === "number" ? " > 0" : undefined;
    return {
      cause: "Terraform does not take a value to be true for being there.",
      advice: `Compare it with something, as in ${test ? source + test : `length(${source}) > 0`}.`,
      fixes: [
        test
          ? around(scene, `Test ${source}${test}`, range, "", test)
          : around(scene, "Test its length", range, "length(", ") > 0"),
      ],
    };
  }
  return { fixes: [] };
}

/** The two results of a conditional have no common type. */
export function unlikeResults(scene: Scene, spot: Spot): Told | undefined {
  const { expression } = spot.reduction;
  if (expression.kind !== "conditional") return undefined;
  const [yes, no] = [scene.part(spot, expression.whenTrue), scene.part(spot, expression.whenFalse)];
  if (!yes || !no) return undefined;
  const names = [yes, no].map(({ name }, index) => (name.startsWith("the ") ? `the ${index === 0} result` : name)) as [
    string,
    string,
  ];
  const isHidden = scene.picture.hides(yes.value) || scene.picture.hides(no.value);
  const differs = isHidden
    ? `${names[0]} and ${names[1]} have unlike types`
    : difference(yes.value.type, no.value.type, names);
  for (const [index, arm] of [yes, no].entries())
    scene
      .clear()
      .drawTrail(arm)
      .drawOperand({ ...arm, name: names[index]! }, [
        `If the condition is ${index === 0}, the result is ${scene.words(arm.value)}.`,
      ]);
  const item = (id: string, own: Value, other: Value): ReturnType<typeof typeItem> =>
    isHidden ? { id, text: own.type.kind, state: "error" } : typeItem(id, own.type, other.type);
  scene
    .clear()
    .beside("If true", [item("yes", yes.value, no.value)])
    .beside("If false", [{ ...item("no", no.value, yes.value), from: [] }]);
  scene.stop([`Both results must have one type, whichever is chosen, but ${differs}.`]);

  const fixes = [
    [yes, no],
    [no, yes],
  ].flatMap(([arm, other]) => {
    const { type } = arm!.value;
    const isBlank =
      arm!.spot.reduction.expression.kind !== "traversal" &&
      /^(""|\{\s*\}|\[\s*\]|false)$/.test(scene.code(arm!.range) ?? "");
    const otherType = other!.value.type;
    const empty = isListType(otherType) ? "[]" : isMapType(otherType) ? "{}" : "null";
    if (!isBlank)
      return [
        isListType(otherType) &&
          !isListType(type) &&
          partTypes(otherType).every((part) => converts(type, part)) &&
          around(scene, `Put ${arm!.name} in brackets`, arm!.range, "[", "]"),
      ];
    const [condition, kept] = [scene.code(expression.condition.range), scene.code(other!.range)];
    const test = arm === no ? condition : `!(${condition})`;
    const filtered = isRecord(other!.value)
      ? `{ for key, value in ${kept} : key => value if ${test} }`
      : `[for value in ${kept} : value if ${test}]`;
    return scene.code(arm!.range) === empty
      ? [rewrite(scene, "Filter with a for expression, which keeps each type", expression.range, filtered)]
      : [
          rewrite(scene, `Write ${empty} for nothing`, arm!.range, empty),
          empty !== "null" && rewrite(scene, "Write null for nothing", arm!.range, "null"),
        ];
  });
  return scene.done({
    title: "The two results of the conditional have no common type",
    summary: [
      `Both results of a conditional must have one type, whichever is chosen, but ${differs}.`,
      ...[yes, no].map((arm) => scene.provenance(arm, upperFirst(arm.name))),
    ],
    advice: "Give both results the same shape, or use null for the one that stands for nothing.",
    fixes,
  });
}
