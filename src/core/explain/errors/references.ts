import type { Range } from "../../base/index.ts";
import { parseReference, type Repeatable } from "../../config/index.ts";
import { iteratorName } from "../../evaluate/index.ts";
import { bodyOf, memberAt, membersOf } from "../../schema/index.ts";
import { keyOf, visitBody, type Traversal } from "../../syntax/index.ts";
import { listing } from "../draw/words.ts";
import type { Fix } from "../finding.ts";
import { surroundingsOf, type Surroundings } from "../read/surroundings.ts";
import { lifeOf, schemaAt } from "./members.ts";
import { meantAs } from "./near.ts";
import { countsAtMostOne, pickingFixes } from "./picking.ts";
import type { Told } from "./refusal.ts";
import { renamed, rewrite } from "./rewrites.ts";
import type { Scene } from "./scene.ts";

/** A reference that is refused for how it is written, before anything is evaluated. */
export interface Written {
  readonly range: Range;
  readonly around: Surroundings;
  readonly traversal?: Traversal;
  /** The module in which it stands, as the start of an address. */
  readonly prefix: string;
}

export function writtenAt(scene: Scene, range: Range): Written {
  const around = surroundingsOf(scene.trace, range);
  const traversal = around.expressions.findLast((each) => each.kind === "traversal");
  return { range, around, traversal, prefix: scene.trace.place(around.address).prefix };
}

function declared({ trace: { source } }: Scene, address: string): Repeatable | undefined {
  return source.resource(address) ?? source.call(address);
}

export function undeclared(scene: Scene, { range, around, prefix }: Written): Told {
  const { name: address = "" } = scene.operands;
  const { source } = scene.trace;
  const module = source.module(`${prefix}local.x`);
  const [, call, output] = /^(module\.[\w-]+)\.(.*)$/.exec(address) ?? [];
  const all = call
    ? [...(source.module(`${prefix}${call}.output.x`)?.outputs.keys() ?? [])].map((name) => `${call}.${name}`)
    : [
        ...(module?.resources.keys() ?? []),
        ...(["variables", "locals", "calls"] as const).flatMap((kind, index) =>
          [...(module?.[kind].keys() ?? [])].map((name) => `${["var", "local", "module"][index]}.${name}`),
        ),
      ];
  const split = (each: string): [string, string] => [
    each.slice(0, each.lastIndexOf(".") + 1),
    each.slice(each.lastIndexOf(".") + 1),
  ];
  const [kind, name] = split(address);
  const alike = all.filter((each) => split(each)[0] === kind).map((each) => split(each)[1]);
  const isResource = !call && !/^(var|local|module)\.$/.test(kind);
  const near = meantAs(name, alike) ?? (isResource && alike.length === 1 ? alike[0] : undefined);
  const isSibling = (other: string): boolean =>
    isResource
      ? other === `data.${kind}` || `data.${other}` === kind || !!meantAs(kind, [other])
      : /^(var|local)\.$/.test(other);
  const elsewhere =
    all.find((each) => split(each)[1] === name && isSibling(split(each)[0])) ??
    (kind === "locals." ? all.find((each) => each === `local.${name}`) : undefined);
  const iterator = around.blocks.findLast(({ type }) => type === "dynamic");
  const asIterator = iterator && /^(key|value)$/.test(name) ? `${iteratorName(iterator)}.${name}` : undefined;
  const meant = asIterator ?? elsewhere ?? (near && kind + near);
  const inRoot =
    prefix !== "" &&
    !meant &&
    (source.variable(address) ??
      source.resource(address) ??
      source.module("")?.locals.get(kind === "local." ? name : ""));
  const holder = call ?? (prefix === "" ? "The root module" : prefix.slice(0, -1));
  scene.drawSource(range, [`${around.address} refers to ${address}.`]);
  scene.drawRefusal(
    "Declared",
    { text: alike.length > 0 ? listing(alike, 6, (each) => kind + each) : `no ${kind}…`, note: `no ${address}` },
    [`${holder} declares no ${output ? `output ${output}` : address}.`],
  );
  return scene.done({
    title: `${address} is not declared`,
    summary: [
      `${holder} declares no ${output ? `output ${output}` : address}, which ${around.address} refers to.`,
      meant && `Was ${meant} meant?`,
      !!inRoot && "The root module has one, but a module sees only its own names.",
    ],
    advice: inRoot
      ? "Declare a variable in the module, and pass the value in its module block."
      : "Correct the name, or declare it.",
    fixes: [
      !!meant &&
        (call
          ? renamed(scene, { ...range, end: range.end + name.length + 1 }, name, split(meant)[1])
          : rewrite(scene, `Write ${meant}`, range, meant)),
    ],
  });
}

/** `each` or `count.index` stands where there is none. */
export function noRepetition(scene: Scene, { range, around }: Written): Told {
  const { name = "each.value" } = scene.operands;
  const { source } = scene.trace;
  const block = declared(scene, around.address);
  const dynamic = around.blocks.findLast(({ type }) => type === "dynamic");
  const needs = name.startsWith("each") ? "for_each" : "count";
  const other = needs === "count" ? block?.forEach : block?.count;
  const isOwn = around.attribute?.name === needs && around.blocks.length === 1;
  const has = isOwn
    ? `${name} stands in the ${needs} that would give it its value`
    : other
      ? `${around.address} repeats with ${needs === "count" ? "for_each" : "count"}, not ${needs}`
      : block
        ? `${around.address} has no ${needs}`
        : `${around.address} is evaluated once, outside any resource or module block`;
  const iterator = dynamic && !other && `${iteratorName(dynamic)}.${name === "each.value" ? "value" : "key"}`;

  const counted =
    other?.kind === "call" && other.name === "length" && other.args[0] ? source.text(other.args[0].range) : undefined;
  const replacement = (used: string): string | undefined => {
    if (iterator) return `${iteratorName(dynamic)}.${used === "each.value" ? "value" : "key"}`;
    if (!other) return undefined;
    return needs === "count" ? "each.key" : used === "each.key" ? "count.index" : counted && `${counted}[count.index]`;
  };
  const edits: Fix["edits"][number][] = [];
  const body = iterator ? dynamic.body : around.blocks[0]?.body;
  if (body)
    visitBody(body, (expression) => {
      const step =
        expression.kind === "traversal" && expression.root === name.split(".")[0] ? expression.steps[0] : undefined;
      const text = step && replacement(`${name.split(".")[0]}.${keyOf(step)}`);
      if (text) edits.push({ range: { ...expression.range, end: step.range.end }, text });
    });
  const meant = replacement(name);
  scene.drawSource(other?.range ?? block?.range ?? around.attribute?.nameRange ?? range, [`${has}.`]);
  scene.drawRefusal("Asked for", { text: name, note: `needs ${needs}` }, [
    `${name} exists only in a block that has ${needs}.`,
  ]);
  return scene.done({
    title: `${name} does not exist in ${around.address}`,
    summary: [
      `${name} exists only in a block with ${needs}, and ${has}.`,
      iterator ? `In the dynamic block, the element is ${iterator}.` : meant && `There, ${meant} stands for it.`,
    ],
    advice: block
      ? `Repeat the block with ${needs}, or use what its own repetition gives.`
      : "Compute a value for every instance with a for expression, and pick from that in the block.",
    fixes: [!!meant && !isOwn && scene.code(range) !== undefined && { title: `Write ${meant}`, edits }],
  });
}

export function instanceKey(scene: Scene, { range, traversal, prefix, around }: Written): Told {
  const { name = "", by } = scene.operands;
  const block = declared(scene, prefix + name);
  const repetition = block?.count ?? block?.forEach;
  const rest = traversal ? scene.picture.quote({ ...traversal.range, start: range.end }) : "";
  if (!repetition || (by !== "count" && by !== "for_each")) {
    const index =
      traversal?.steps.find((step) => step.kind === "index" && step.range.start >= range.end - 1) ??
      traversal?.steps.find(({ kind }) => kind === "index");
    scene.drawSource(block?.range ?? range, [`${name} has neither count nor for_each, so it is one object.`]);
    scene.drawRefusal("Asked for", { text: name + rest, note: "no instances to pick from" }, [
      "It takes no key in brackets.",
    ]);
    return scene.done({
      title: `${name} takes no index`,
      summary: [
        `${name} has neither count nor for_each, so it is one object, and ${around.address} picks an instance of it.`,
      ],
      fixes: [index && rewrite(scene, "Drop the index", index.range, "")],
    });
  }
  const is = `${name} has ${by}, so it is a ${by === "count" ? "list" : "map"} of instances`;
  const size = by === "count" ? countsAtMostOne(scene, repetition.range) : undefined;
  scene.drawSource(repetition.range, [`${is}${size ? ", even if there is only one" : ""}.`], by);
  scene.drawRefusal("Asked for", { text: name + rest, note: "of which instance?" }, [
    `${around.address} reads ${rest} without picking an instance.`,
  ]);
  return scene.done({
    title: `${name} has ${by}, so an instance must be picked`,
    summary: [
      `${is}${size ? ", even if there is only one" : ""}.`,
      `${around.address} reads ${rest} from the whole of it, and only an instance has that.`,
    ],
    advice:
      by === "count"
        ? "Pick an instance by its index, or read from all of them with [*]."
        : "Pick an instance by its key, or read from all of them with values(…)[*].",
    fixes: pickingFixes(scene, range, by, size, traversal?.range.end),
  });
}

/** An attribute that a resource's schema does not have, or has as a list of blocks. */
export function notInSchema(scene: Scene, { range, traversal, prefix }: Written): Told | undefined {
  const reference = traversal && parseReference(traversal);
  if (reference?.kind !== "resource") return undefined;
  const { trace } = scene;
  const address = prefix + reference.address;
  const before = reference.rest
    .filter((step) => step.range.end <= range.start)
    .map(keyOf)
    .filter((step, index) => typeof step === "string" && (index > 0 || reference.rest[0]!.kind === "attribute"));
  const step = reference.rest.find((each) => each.range.start === range.start);
  const name = step ? String(keyOf(step)) : "";
  const receiver = scene.picture.quote({ ...traversal!.range, end: range.start });
  const schema = schemaAt(trace, address, []);
  const member = schema && before.length > 0 ? memberAt(schema, before) : undefined;
  if (scene.error?.code !== "missing-attribute") {
    const is = scene.operands.given?.replace(/ of (\w+)$/, " of $1s") ?? "collection";
    const isSet = is.startsWith("set");
    const whole = { ...traversal!.range, end: range.start };
    scene.drawSource(whole, [
      `${receiver} is a ${is}${/^(list|set)/.test(is) ? ", even if it has only one element" : ""}.`,
    ]);
    scene.drawRefusal("Asked for", { text: scene.picture.quote(range), note: `not on a ${is}` }, [
      `A ${is} does not have that.`,
    ]);
    const fixes =
      scene.error?.code === "no-attributes" && /^(list|set) of object/.test(is)
        ? pickingFixes(scene, whole, isSet ? "set" : "list", isSet ? "at most one" : "one", traversal!.range.end)
        : [];
    return scene.done({
      title: `${receiver} is a ${is}, and has no ${name}`,
      summary: [
        `In the schema of ${reference.type}, ${before.at(-1)} is a ${is}, so ${name} cannot be read from it as a whole.`,
      ],
      advice: fixes.length > 0 ? "Pick one element, or read from all of them with [*]." : undefined,
      fixes,
    });
  }
  const body = member ? bodyOf(member) : schema;
  const life = lifeOf(trace, address, [...before, name]);
  const near = life?.successor?.name ?? meantAs(name, body ? membersOf(body).map(([each]) => each) : []);
  scene.drawSource(traversal!.range, [`${name} is read from ${receiver}.`]);
  scene.drawRefusal(reference.type, { text: `.${name}`, note: "no such attribute" }, [
    `The schema of ${reference.type} has nothing of that name.`,
    life?.text,
  ]);
  return scene.done({
    title: `${receiver} has no attribute ${name}`,
    summary: [`${reference.type} has no attribute named ${name}.`, life?.text, near && `Was ${near} meant?`],
    fixes: [!!near && renamed(scene, range, name, near), life?.fix],
  });
}
