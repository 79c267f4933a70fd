import type { Bounds } from "../../core/harvest.ts";

/** What a validation error says of the values that would pass. */
export type Limit =
  /** Unless `quoted`, a value with a space in it has come apart. */
  | { readonly kind: "allowed"; readonly values: readonly string[]; readonly quoted: boolean }
  | { readonly kind: "range" | "length"; readonly bounds: Bounds };

const NUMBER = String.raw`(-?\d+(?:\.\d+)?)`;
const BETWEEN = new RegExp(String.raw`(?:to be in the range \(|must be between )${NUMBER}(?: - | and )${NUMBER}`);
const ONE_SIDED = new RegExp(String.raw`(?:to|must) be at (least|most) \(?${NUMBER}`);
const QUOTED = /"(?:[^"\\]|\\.)*"/g;
const CHOICES = /(?:to be one of|must be one of:|Valid Values:|Valid values are:) \[(.*)\](?:, got|$)/m;

/** Reads the messages of the SDK's and the framework's stock validators. */
export function limitIn(message: string): Limit | undefined {
  const listed = CHOICES.exec(message)?.[1];
  if (listed !== undefined) {
    const quoted = (listed.replaceAll(QUOTED, "").trim() === "" ? listed.match(QUOTED) : undefined)?.map((text) =>
      text.slice(1, -1).replaceAll(/\\(["\\])/g, "$1"),
    );
    // Some releases of the framework quote twice.
    return {
      kind: "allowed",
      values: quoted?.map((text) => text.replace(/^"(.*)"$/, "$1")) ?? listed.split(" "),
      quoted: quoted !== undefined,
    };
  }
  const kind = /expected length of|string length|character count/.test(message) ? "length" : "range";
  const [, min, max] = BETWEEN.exec(message) ?? [];
  if (min !== undefined) return { kind, bounds: { min: Number(min), max: Number(max) } };
  const [, side, bound] = ONE_SIDED.exec(message) ?? [];
  return side === undefined
    ? undefined
    : { kind, bounds: side === "least" ? { min: Number(bound) } : { max: Number(bound) } };
}
