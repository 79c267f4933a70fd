import type { Range, Work } from "../../base/index.ts";
import type { Variable } from "../../config/index.ts";
import { referenceName } from "../../config/terraform011/index.ts";
import { asValue, text, weakText } from "../../functions/hil/index.ts";
import { impliedType, type Block } from "../../schema/index.ts";
import { bodyAsObject } from "../../syntax/hcl1/index.ts";
import type { Traversal } from "../../syntax/index.ts";
import {
  annotated,
  isRecord,
  isSequence,
  NUMBER,
  objectValue,
  partAt,
  partsOf,
  tupleValue,
  withMarks,
  type Value,
} from "../../values/index.ts";
import { Shape } from "../terraform/stand-in/shape.ts";
import type { Request } from "../terraform/stand-in/stand-ins.ts";
import { noteUse, type Reader } from "../terraform/stand-in/uses.ts";
import type { ModuleNode } from "./graph.ts";
import type { Walk } from "./walk.ts";

const shapes = new WeakMap<ModuleNode, Map<string, Shape>>();

/** How a module uses a reference, so that its stand-in can be made to fit. */
function shapeOf(module: ModuleNode, name: string): Shape | undefined {
  if (!shapes.has(module)) {
    const found = new Map<string, Shape>();
    const resolve: Reader["resolve"] = (traversal) => {
      const key = referenceName(traversal);
      if (!found.has(key)) found.set(key, new Shape());
      return [found.get(key)!];
    };
    const reader = { item: [], resolve };
    const { locals, outputs, resources, calls } = module.tree.module;
    for (const { value } of [...locals.values(), ...outputs.values()]) noteUse(value, reader);
    for (const { body, count } of [...resources.values(), ...calls.values()]) {
      noteUse(bodyAsObject(body), reader);
      if (count) noteUse(count, reader, { type: NUMBER });
    }
    shapes.set(module, found);
  }
  return shapes.get(module)!.get(name);
}

/** A typed value as these releases hold it. Every part keeps the marks of the whole. */
function untyped(value: Value, marks = value.marks): Value {
  const part = (inner: Value): Value => untyped(inner, marks);
  const held = (bare: Value): Value => annotated(bare, marks, value.origin);
  if (isSequence(value)) return held(tupleValue(value.items.map(part)));
  if (isRecord(value)) return held(objectValue(Array.from(value.entries, ([key, entry]) => [key, part(entry)])));
  if (value.kind === "bool") return held(text(String(value.value)));
  return held(value.kind === "null" ? text("") : weakText(value));
}

function standIn(walk: Walk, request: Request): Value {
  return untyped(walk.standIns.value(request));
}

export function standInForVariable(walk: Walk, { name, type, range }: Variable): Value {
  const id = `var.${name}`;
  const shape = shapeOf(walk.project.graph.root, id);
  const asCount = type.kind === "string" && shape?.hint.type?.kind === "number";
  return standIn(walk, {
    id,
    name,
    type: asCount ? NUMBER : type,
    shape,
    range,
    text: `${id} has no value, so a stand-in is used.`,
  });
}

export function standInForOutput(walk: Walk, module: ModuleNode, traversal: Traversal): Value {
  const written = referenceName(traversal);
  const [, owner, name = ""] = written.split(".");
  const id = module.prefix + written;
  const sentence = `${id} is a stand-in, since the module's files are not supplied.`;
  return standIn(walk, { id, name, owner, shape: shapeOf(module, written), range: traversal.range, text: sentence });
}

interface Field {
  readonly module: ModuleNode;
  readonly block: Block;
  /** The instance's address, and the resource's type. */
  readonly address: string;
  readonly owner: string;
  readonly field: string;
  readonly range: Range;
  readonly written: string;
}

/** The stand-in is for a whole attribute, so that `names`, `names.0` and `names.#` agree. */
export function standInForField(walk: Walk, { module, block, address, owner, field, range, written }: Field): Value {
  const [name = "", ...steps] = field.split(".");
  const id = `${address}.${name}`;
  const declared = impliedType(block);
  const type = declared.kind === "object" ? declared.attributes.get(name) : undefined;
  const shape = steps.length === 0 ? shapeOf(module, written) : steps.reduceRight(around, new Shape());
  const whole = standIn(walk, {
    id,
    name,
    owner,
    type,
    shape,
    range,
    text: `${id} needs the cloud, so it is a stand-in.`,
  });
  return steps.reduce((value, step) => {
    if (step === "#" || step === "%")
      return withMarks(weakText(asValue(BigInt([...partsOf(value)].length))), value.marks);
    return partAt(value, isSequence(value) ? Number(step) : step) ?? withMarks(text(step), value.marks);
  }, whole);
}

function around(inner: Shape, step: string): Shape {
  const outer = new Shape();
  if (/^(?:\d+|#)$/.test(step)) outer.note({ kind: "list", length: Number(step) + 1 || 0 }).element = inner;
  else outer.attributes.set(step, inner);
  return outer;
}

export function noteMissingModules(module: ModuleNode, work: Work): void {
  for (const { name, source, range } of module.tree.module.calls.values()) {
    const child = module.children.get(name);
    const id = `${module.prefix}module.${name}`;
    if (child) noteMissingModules(child, work);
    else
      work.assume({
        id,
        range,
        text: `The files of ${id} (${source}) are not supplied, so its resources are left out of the plan.`,
      });
  }
}
