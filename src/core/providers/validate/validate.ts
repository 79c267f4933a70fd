import { byteLength, NO_PATH, pathTo, remembering, type Assumption, type Path, type Work } from "../../base/index.ts";
import { bodyOf, isNestedBlock, membersOf, type Block, type Bounds, type Member } from "../../schema/index.ts";
import {
  formatNumber,
  isRecord,
  isSequence,
  isWhole,
  isWhollyKnown,
  keyedPartsOf,
  numToDouble,
  partAt,
  type RecordValue,
  type Value,
} from "../../values/index.ts";
import { get, isZero, NOTHING } from "../access.ts";
import type { Resource } from "../model.ts";
import type { Problem } from "../provider.ts";
import { nullElements } from "./nulls.ts";
import { detailOf, titleOf, wordingOf, type Fault } from "./wording.ts";

/** The checks that a provider declares, or that probes found. Terraform has already checked the types. */
export function validateConfig(resource: Resource, config: Value, work: Work): Problem[] {
  const nulls = resource.schema.mode === "data" && resource.schema.sdk === "legacy" ? nullElements(config) : [];
  if (nulls.length > 0) return nulls;
  const validation = new Validation(resource, config, work);
  validation.body(resource.schema.block, config, NO_PATH, undefined);
  return validation.problems;
}

/** What must be asked of every member of every instance, worked out once for the schema. */
interface Check {
  readonly name: string;
  readonly member: Member;
  readonly isBlock: boolean;
  /** Leaving it out can be a mistake. */
  readonly wanted: boolean;
  /** It is tied to other members. */
  readonly combines: boolean;
}

const checkLists = new WeakMap<Block, readonly Check[]>();

function checksOf(block: Block): readonly Check[] {
  let checks = checkLists.get(block);
  if (!checks) {
    checks = membersOf(block).map(([name, member]) => ({
      name,
      member,
      isBlock: isNestedBlock(member),
      wanted: isRequired(member) || Boolean(member.exactlyOneOf ?? member.atLeastOneOf),
      combines: Boolean(member.exactlyOneOf ?? member.requiredWith ?? member.conflictsWith),
    }));
    checkLists.set(block, checks);
  }
  return checks;
}

class Validation {
  readonly problems: Problem[] = [];
  private readonly resource: Resource;
  private readonly root: Value;
  private readonly work: Work;

  constructor(resource: Resource, root: Value, work: Work) {
    this.resource = resource;
    this.root = root;
    this.work = work;
  }

  /** The protocol cannot point into a set, so within one `place` is the outermost set. */
  private member(
    { name, member, isBlock, wanted, combines }: Check,
    object: RecordValue,
    parent: Path,
    place: Path | undefined,
  ): void {
    const value = object.entries.get(name) ?? NOTHING;
    const given = isGiven(value, isBlock);
    if (!given && !wanted) return;
    const path = pathTo(parent, name);
    const fault = given && !combines ? undefined : this.combination(member, value, given, keyOf(path));
    if (fault) this.report(fault, place ?? path);
    else if (given) this.given(member, value, path, place);
  }

  body(block: Block, object: Value, parent: Path, place: Path | undefined): void {
    if (isRecord(object)) for (const check of checksOf(block)) this.member(check, object, parent, place);
  }

  private combination(member: Member, value: Value, given: boolean, key: string): Fault | undefined {
    const withKey = (keys: readonly string[]): string[] => [...new Set([...keys, key])].sort();
    if (member.exactlyOneOf) {
      const keys = withKey(member.exactlyOneOf);
      const set = keys.filter((other) => this.state(other) === "known");
      if (set.length > 1 || keys.every((other) => this.state(other) === "unset"))
        return { kind: "one-of", key, keys, set };
    }
    if (member.atLeastOneOf && !given && member.atLeastOneOf.every((other) => this.state(other) === "unset")) {
      return { kind: "at-least-one", key, keys: withKey(member.atLeastOneOf), set: [] };
    }
    if (!given) return isRequired(member) ? { kind: "required", key } : undefined;
    if (member.requiredWith?.some((other) => this.state(other) === "unset")) {
      return { kind: "together", key, keys: withKey(member.requiredWith), set: [] };
    }
    const other = member.conflictsWith?.find((conflicting) => this.state(conflicting) === "known");
    return other !== undefined && isWhollyKnown(value) ? { kind: "conflict", key, other } : undefined;
  }

  /** Of the argument at a flat key from the root. */
  private state(key: string): "unset" | "unknown" | "known" {
    let value = this.root;
    if (partAt(value, key)?.kind === "null") return "unset";
    let block: Block | undefined = this.resource.schema.block;
    for (const step of key.split(".")) {
      if (value.kind === "unknown") return "unknown";
      const index = /^\d+$/.test(step);
      value = get(value, index ? Number(step) : step);
      if (index) continue;
      const member: Member | undefined = block?.attributes.get(step) ?? block?.blocks.get(step);
      if (!member || !isGiven(value, isNestedBlock(member))) return "unset";
      block = bodyOf(member);
    }
    return isWhollyKnown(value) ? "known" : "unknown";
  }

  private given(member: Member, value: Value, path: Path, place: Path | undefined): void {
    const legacy = this.resource.schema.sdk === "legacy";
    // The legacy SDK looks at nothing within an argument until all of it is known.
    if (value.kind === "unknown" || (legacy && !isWhollyKnown(value))) return;
    if (member.deprecated) this.report({ kind: "deprecated", key: keyOf(path) }, place ?? path);
    if (member.validated) this.work.assume(uncheckedBy(this.resource.setup.name));
    const fault = isSequence(value) && sizeFault(member, value.items.length, keyOf(path));
    if (fault) return this.report(fault, place ?? path);

    const body = bodyOf(member);
    if (!isSequence(value) && value.kind !== "map") {
      return body ? this.body(body, value, path, place) : this.primitive(member, value, path, place);
    }
    if (!body && !(member.allowed ?? member.range ?? member.length ?? member.integer)) return;
    const within = place ?? (value.kind === "set" ? path : undefined);
    for (const [step, element] of keyedPartsOf(value)) {
      if (body) this.body(body, element, pathTo(path, step), within);
      else this.primitive(member, element, pathTo(path, step), within);
    }
  }

  private primitive(member: Member, value: Value, path: Path, place: Path | undefined): void {
    const fault = valueFault(member, value, keyOf(path));
    if (!fault) return;
    if (fault.kind === "whole" || this.resource.probed) return this.report(fault, place ?? path);
    const { schema, setup } = this.resource;
    const text = `A probed release of ${setup.name} refuses this in ${schema.type}, and ${setup.release} may too: ${detailOf(fault)}`;
    this.work.assume({ id: `refused:${schema.type}.${fault.key}`, text });
  }

  private report(fault: Fault, path: Path): void {
    const wording = wordingOf(this.resource);
    this.problems.push({
      severity: fault.kind === "deprecated" ? "warning" : "error",
      title: titleOf(fault, wording),
      detail: detailOf(fault),
      path: wording === "message" ? undefined : path,
    });
  }
}

const uncheckedBy = remembering((provider): Assumption => ({
  id: `validators:${provider}`,
  text: `${provider} checks some arguments with code of its own. Only allowed values, sizes, ranges and conflicts were checked here, so it may refuse what this plan accepts.`,
}));

function keyOf(path: Path): string {
  return path.length === 1 ? String(path[0]) : path.join(".");
}

export function isRequired(member: Member): boolean {
  return isNestedBlock(member) ? Boolean(member.minItems) : member.required === true;
}

function isGiven(value: Value, isBlock: boolean): boolean {
  return value.kind !== "null" && !(isBlock && value.kind !== "object" && isZero(value));
}

function sizeFault({ size, minItems, maxItems }: Member, count: number, key: string): Fault | undefined {
  const [min, max] = [size?.min ?? minItems, size?.max ?? maxItems];
  if (max && count > max) return { kind: "too-many", key, limit: max, count };
  return min && count < min ? { kind: "too-few", key, limit: min, count } : undefined;
}

function isOutside(amount: number, { min = -Infinity, max = Infinity }: Bounds): boolean {
  return amount < min || amount > max;
}

function valueFault(
  { allowed, anyCase, range, length, integer }: Member,
  value: Value,
  key: string,
): Fault | undefined {
  if (value.kind !== "string" && value.kind !== "number") return undefined;
  const got = value.kind === "string" ? value.value : formatNumber(value.value);
  if (value.kind === "number" && integer && !isWhole(value.value)) return { kind: "whole", key, got };
  if (allowed && !allowed.some((one) => one === got || (anyCase && one.toLowerCase() === got.toLowerCase()))) {
    return { kind: "allowed", key, allowed, got };
  }
  if (value.kind === "number")
    return range && isOutside(numToDouble(value.value), range) ? { kind: "range", key, bounds: range, got } : undefined;
  return length && isOutside(byteLength(got), length) ? { kind: "length", key, bounds: length, got } : undefined;
}
