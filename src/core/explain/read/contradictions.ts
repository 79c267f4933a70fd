import { formatPath, groupBy, isFailure, type Diagnostic, type Path, type Range } from "../../base/index.ts";
import { readMismatch, readPath, type Mismatch } from "../../plans/text/mismatch.ts";
import { isRecord, isSequence, type Value } from "../../values/index.ts";
import { Storyboard } from "../draw/storyboard.ts";
import { lastName } from "../draw/words.ts";
import type { Layer, Suspect } from "../finding.ts";
import type { Inquiry } from "../inquiry.ts";
import { fingerprint, isEmpty } from "./compare.ts";

// What the two "Provider produced inconsistent…" rules share.

/** One place where a provider went back on what was planned. */
export interface Contradiction {
  readonly address: string;
  readonly path: Path;
  readonly mismatch: Mismatch;
  /** The provider's source address, where the error names it. */
  readonly provider?: string;
  readonly range?: Range;
  readonly error?: Diagnostic;
  /** Terraform only logs it, because the provider uses the legacy SDK. */
  readonly tolerated?: boolean;
  /** It comes up in the simulated apply, after a plan without errors. */
  readonly atApply?: boolean;
}

/** What a contradiction means. Every field is whole sentences but the title and the two sides. */
export interface Diagnosis {
  readonly title: string;
  readonly promised: string;
  readonly found: string;
  readonly why: string;
  readonly layer?: Layer;
  /** What the provider's code should do differently. */
  readonly maintainer?: string;
  /** What its user can do meanwhile. */
  readonly user?: string;
}

/** The errors of one code, whether they were simulated or pasted. */
export function contradictionsIn(
  { plan, trace }: Inquiry,
  code: "inconsistent-plan" | "inconsistent-result",
): Contradiction[] {
  const simulated = plan.readFrom ? [] : (trace?.history.applied?.diagnostics ?? []);
  return [...plan.diagnostics, ...simulated].flatMap((diagnostic) => {
    if (diagnostic.code !== code || !isFailure(diagnostic)) return [];
    const { range, operands: { name, path = [], reason = "", by } = {}, address = name ?? "" } = diagnostic;
    return {
      address,
      path,
      mismatch: readMismatch(reason),
      provider: by,
      range,
      error: diagnostic,
      atApply: simulated.includes(diagnostic),
    };
  });
}

/** Those of a pasted log's warnings that lose something. The legacy SDK mixes up null and empty all the time. */
export function toleratedIn({ plan }: Inquiry): Contradiction[] {
  return (plan.tolerated ?? []).flatMap(({ address, path, problem, check, provider }) => {
    const mismatch = readMismatch(readPath(problem).rest);
    const loses =
      mismatch.form === "vanished" ||
      mismatch.form === "sensitive" ||
      (mismatch.form === "value" && !isEmpty(mismatch.expected));
    return check === "result" && loses ? { address, path, mismatch, provider, tolerated: true } : [];
  });
}

/** Contradictions in one attribute of one resource, whichever elements they are in. */
export function byAttribute(contradictions: readonly Contradiction[]): Contradiction[][] {
  const groups = groupBy(contradictions, ({ address, path }) =>
    [address, ...path.filter((step) => typeof step === "string")].join(" "),
  );
  return [...groups.values()];
}

export function attributeName({ path, address }: Contradiction): string {
  return lastName(path) ?? (address || "the resource");
}

/** Whether elements of a list have traded places: the values that were promised all turn up, elsewhere. */
export function tradePlaces(group: readonly Contradiction[]): boolean {
  const pairs = group.flatMap(({ mismatch, path }) =>
    mismatch.form === "value" && path.some((step) => typeof step === "number") ? mismatch : [],
  );
  const promised = new Set(pairs.map(({ expected }) => fingerprint(expected)));
  return pairs.length > 1 && pairs.some(({ actual }) => promised.has(fingerprint(actual)));
}

/** How a sentence names a value that is not null and holds nothing. */
export function emptiness(value: Value): string | undefined {
  if (isSequence(value) && value.items.length === 0) return `an empty ${value.kind === "set" ? "set" : "list"}`;
  if (isRecord(value) && value.entries.size === 0) return "an empty map";
  return value.kind === "string" && value.value === "" ? "an empty string" : undefined;
}

export interface Telling {
  /** The titles of the two columns. */
  readonly sides: readonly [promised: string, found: string];
  /** What Terraform does about it. */
  readonly verdict: string;
}

/** The first of the group is the one that is told. */
export function suspectOf(
  group: readonly Contradiction[],
  diagnose: (board: Storyboard) => Diagnosis,
  { sides, verdict }: Telling,
): Suspect {
  const { address, path, range, tolerated, atApply } = group[0]!;
  const tell: Suspect["tell"] = () => {
    const board = new Storyboard();
    const { title, promised, found, why, layer = "provider", maintainer, user } = diagnose(board);
    const where = formatPath(path) || address;
    board.column("promised", sides[0], [{ id: "value", text: promised, note: where }]);
    board.step("promised", "Promised", `For ${where}, the plan has ${promised}.`, range);
    board.column("found", sides[1], [{ id: "value", text: found, note: where, state: "changed" }]);
    board.step("found", "Found", why, range);
    board.column("checked", "Terraform's check", [
      { id: "value", text: tolerated ? "a warning in the log" : "an error", state: "error" },
    ]);
    board.step("checked", "Checked", verdict);
    const advice = [user, maintainer && `For the provider's maintainer: ${maintainer}`].filter(Boolean).join(" ");
    return {
      title,
      summary: why,
      layer,
      shows: tolerated || atApply ? "apply" : "error",
      fixes: [],
      advice,
      ...board.done(),
    };
  };
  return { argument: { address, path, range }, errors: group.flatMap(({ error }) => error ?? []), tell };
}
