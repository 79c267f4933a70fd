import { formatPath, type Path, type Range } from "../base/index.ts";

/** Where a value came from. Equality and hashing ignore it. */
export interface Origin {
  readonly source: "configuration" | "default" | "state" | "provider" | "stand-in";
  /** The expression that made the value; a value that is only passed on keeps the origin it had. */
  readonly range?: Range;
  /** Whose evaluation made it (a site's address), since one range is evaluated once for each instance. */
  readonly instance: string;
  /** Which of the values from that range and instance it is, since `for` and `split` make many. */
  readonly path?: Path;
}

/** Why a value is unknown: a chain that ends at the thing that only apply can give. */
export interface Cause {
  readonly reason:
    | "computed" // the provider sets `address` at `path` during apply
    | "deferred-read" // the data source at `address` is read during apply
    | "validation" // the validate walk does not look at the value of `address`
    | "impure" // the function named by `address` gives its result only during apply
    | "placeholder" // it stands in a dynamic block whose for_each is unknown
    | "reference" // `range` reads `address`, which is unknown
    | "derived"; // the expression at `range` needs an unknown operand
  readonly address?: string;
  readonly path?: Path;
  readonly range?: Range;
  readonly from?: readonly Cause[];
}

/** An element's identity: what gives it one colour in the source, the plan and the steps. */
export function originKey({ range, instance, path, source }: Origin): string {
  const place = range ? `${range.file}:${range.start}-${range.end}` : source;
  return `${place}|${instance}|${path ? formatPath(path) : ""}`;
}
