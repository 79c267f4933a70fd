import { byteLength, holdsPlaceholder, NO_PATH, pathTo, type Path, type Work } from "../../base/index.ts";
import { bodyOf, isNestedBlock, memberAt, membersOf, type Block, type Member } from "../../schema/index.ts";
import {
  formatNumber,
  isRecord,
  isSequence,
  isWhole,
  isWhollyKnown,
  keyedPartsOf,
  numToDouble,
  type RecordValue,
  type Value,
} from "../../values/index.ts";
import { get, NOTHING } from "../access.ts";
import type { Resource } from "../model.ts";
import type { Problem } from "../provider.ts";
import { combinationFault, isGiven, isRequired } from "./combinations.ts";
import { nullElements } from "./nulls.ts";
import { PASSED, runValidator } from "./validators.ts";
import { isWithin, meets } from "./value-tests.ts";
import { detailOf, titleOf, wordingOf, type Fault } from "./wording.ts";

/** The checks that a provider declares, or that probes found. Terraform has already checked the types. */
export function validateConfig(resource: Resource, config: Value, work: Work): Problem[] {
  const nulls = resource.schema.mode === "data" && resource.schema.sdk === "legacy" ? nullElements(config) : [];
  if (nulls.length > 0) return nulls;
  const validation = new Validation(resource, config, work);
  validation.body(resource.schema.block, config, NO_PATH, undefined);
  return [...deprecationOf(resource), ...validation.problems];
}

function deprecationOf(resource: Resource): Problem[] {
  const { deprecated, type, sdk } = resource.schema;
  if (!deprecated) return [];
  const title = sdk === "framework" ? "Deprecated" : "Deprecated Resource";
  return [{ severity: "warning", title, detail: `The provider means to remove ${type} in a later release.` }];
}

/** What must be asked of every member of every instance, worked out once for the schema. */
interface Check {
  readonly name: string;
  readonly member: Member;
  readonly isBlock: boolean;
  /** It is required, alone or as one of several, so it is checked even when it is not written. */
  readonly wanted: boolean;
  /** It conflicts with other members, or needs them. */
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

  /** An error cannot point into a set. Inside one, `place` is the path of the outermost set, where errors go. */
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
    const fault =
      given && !combines
        ? undefined
        : combinationFault(this.resource.schema.block, this.root, member, value, keyOf(path));
    if (fault) this.report(fault, place ?? path);
    else if (given) this.given(member, value, path, place);
  }

  body(block: Block, object: Value, parent: Path, place: Path | undefined): void {
    if (isRecord(object)) for (const check of checksOf(block)) this.member(check, object, parent, place);
  }

  private given(member: Member, value: Value, path: Path, place: Path | undefined): void {
    const legacy = this.resource.schema.sdk === "legacy";
    // The legacy SDK looks at nothing within an argument until all of it is known.
    if (value.kind === "unknown" || (legacy && !isWhollyKnown(value))) return;
    if (member.deprecated) this.report({ kind: "deprecated", key: keyOf(path) }, place ?? path);
    const fault = isSequence(value) && sizeFault(member, value.items.length, keyOf(path));
    if (fault) return this.report(fault, place ?? path);
    if (!this.passesValidator(member, value, path, place)) return;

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
    if (fault?.kind === "whole") this.report(fault, place ?? path);
    else if (fault) this.refuse(fault, member, place ?? path, this.resource.exact);
  }

  /** False if the value is refused for certain. */
  private passesValidator(member: Member, whole: Value, path: Path, place: Path | undefined): boolean {
    const { schema, exact, witnesses = [] } = this.resource;
    if (!member.validator && (!member.validated || (exact && member.allowed))) return true;
    if (member.validator && witnesses.length === 0 && runValidator(member.validator, whole) === PASSED) return true;
    const known = witnesses.length > 0 ? witnesses.map(({ block }) => memberAt(block, path)) : [member];
    const verdicts = known.flatMap((one) => (one?.validator ? [runValidator(one.validator, whole)] : []));
    const { unmet = [], unmodelled = [""] } = verdicts[0] ?? {};
    if (unmodelled.length > 0 && !member.allowed) this.assumeAccepted(path, unmodelled);
    const isCertain = witnesses.length > 0 ? verdicts.filter((one) => one.unmet.length > 0).length === 2 : exact;
    for (const { requirement, isAlternative, text: got, value, path: within } of unmet) {
      // The legacy SDK hands a map to its validator whole.
      const full = schema.sdk === "legacy" && whole.kind === "map" ? path : [...path, ...within];
      const fault: ValueFault = { kind: "unmet", key: keyOf(full), requirement, isAlternative, got };
      if (!this.isInvented(value)) this.refuse(fault, member, place ?? (whole.kind === "set" ? path : full), isCertain);
    }
    return unmet.length === 0 || !isCertain;
  }

  /** What the simulated cloud or a stand-in gives has only the rough form of the real thing. */
  private isInvented({ origin }: Value): boolean {
    const { phase } = this.work.site;
    return phase === "apply" || phase === "next" || origin?.source === "stand-in";
  }

  private assumeAccepted(path: Path, functions: readonly string[]): void {
    const { schema, setup } = this.resource;
    const argument = path.filter((step) => typeof step === "string").join(".");
    const named = [...new Set(functions)].filter(Boolean).join(", ");
    this.work.assume({
      id: `validator:${schema.type}.${argument}`,
      text: `${setup.name} checks ${argument} of ${schema.type} with code that is not ${named ? `wholly modelled (${named})` : "modelled"}, so it may refuse a value that this plan accepts.`,
    });
  }

  private refuse(fault: ValueFault, member: Member, path: Path, isCertain: boolean): void {
    const { schema, setup } = this.resource;
    if (holdsPlaceholder(fault.got)) return;
    const madeUp = fault.kind === "unmet" && setup.cloud.acceptsAnyValue;
    if (isCertain && !madeUp) return this.report(fault, path, "sensitive" in member && member.sensitive);
    const text = madeUp
      ? `${setup.name} would refuse this in ${schema.type}, but the value may be made up: ${detailOf(fault)}`
      : `A probed release of ${setup.name} refuses this in ${schema.type}, and ${setup.release} may too: ${detailOf(fault)}`;
    this.work.assume({ id: `refused:${schema.type}.${fault.key}`, text });
  }

  /**
   * From three blocks down, the legacy SDK's paths to the arguments of one block share their last step, which ends up
   * naming any one of them. Where most are not written, Terraform then mostly points at the block.
   */
  private asReported(path: Path): Path {
    const { sdk } = this.resource.schema;
    const outer = path.slice(0, -1);
    const object = sdk === "legacy" && outer.length === 6 ? get(this.root, ...outer) : NOTHING;
    const siblings = isRecord(object) ? [...object.entries.values()] : [];
    return siblings.filter(({ kind }) => kind === "null").length * 2 > siblings.length ? outer : path;
  }

  private report(fault: Fault, path: Path, sensitive: boolean = false): void {
    const wording = wordingOf(this.resource);
    const refused =
      "got" in fault ? { text: fault.got, concealedTitle: titleOf({ ...fault, got: CONCEALED }, wording) } : undefined;
    this.problems.push({
      severity: fault.kind === "deprecated" ? "warning" : "error",
      title: sensitive && refused ? refused.concealedTitle : titleOf(fault, wording),
      detail: detailOf(fault),
      path: wording === "message" ? undefined : this.asReported(path),
      ...(refused && { refused: { ...refused, path } }),
      ...(fault.kind === "too-few" && { code: "too-few-elements", operands: { path } }),
    });
  }
}

const CONCEALED = "(sensitive value)";

type ValueFault = Extract<Fault, { readonly got: string }>;

function keyOf(path: Path): string {
  return path.length === 1 ? String(path[0]) : path.join(".");
}

function sizeFault({ size, minItems, maxItems }: Member, count: number, key: string): Fault | undefined {
  const [min, max] = [size?.min ?? minItems, size?.max ?? maxItems];
  if (max && count > max) return { kind: "too-many", key, limit: max, count };
  return min && count < min ? { kind: "too-few", key, limit: min, count } : undefined;
}

function valueFault(
  { allowed, anyCase, range, length, integer }: Member,
  value: Value,
  key: string,
): ValueFault | undefined {
  if (value.kind !== "string" && value.kind !== "number") return undefined;
  const got = value.kind === "string" ? value.value : formatNumber(value.value);
  if (value.kind === "number" && integer && !isWhole(value.value)) return { kind: "whole", key, got };
  if (allowed && !meets({ kind: "one-of", values: allowed, anyCase }, got)) {
    return { kind: "allowed", key, allowed, got };
  }
  if (value.kind === "number")
    return range && !isWithin(numToDouble(value.value), range) ? { kind: "range", key, bounds: range, got } : undefined;
  return length && !isWithin(byteLength(got), length) ? { kind: "length", key, bounds: length, got } : undefined;
}
