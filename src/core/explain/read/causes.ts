import { formatPath } from "../../base/index.ts";
import { unknownsIn, type Cause, type Value } from "../../values/index.ts";

/** The causes of a value's unknown parts. */
export function causesIn(value: Value): Cause[] {
  return unknownsIn(value).flatMap(({ unknown }) => unknown.cause ?? []);
}

const roots = new WeakMap<Cause, Cause>();

/** Where a chain ends. Among several ends a deferred read wins, being the one that people do not expect. */
export function rootOf(cause: Cause): Cause {
  let root = roots.get(cause);
  if (!root) {
    const ends = cause.reason === "deferred-read" ? [] : (cause.from?.map(rootOf) ?? []);
    roots.set(cause, (root = ends.find(({ reason }) => reason === "deferred-read") ?? ends[0] ?? cause));
  }
  return root;
}

/** One way from the thing that only apply can give to an unknown part of this value, in the order of flowing. */
export function chainTo(value: Value): Cause[] {
  const causes = causesIn(value);
  let link = causes.find((cause) => rootOf(cause).reason === "deferred-read") ?? causes[0];
  const root = link && rootOf(link);
  const chain: Cause[] = [];
  while (link) {
    chain.push(link);
    link = link === root ? undefined : link.from?.find((from) => rootOf(from) === root);
  }
  return chain.reverse();
}

/** The data source whose deferred read makes this value unknown. */
export function deferredSource(value: Value): string | undefined {
  return causesIn(value)
    .map(rootOf)
    .find(({ reason }) => reason === "deferred-read")?.address;
}

/** `aws_vpc.main.id`. */
export function causeName({ address = "a value", path = [] }: Cause): string {
  const text = formatPath(path);
  return text === "" || text.startsWith("[") ? address + text : `${address}.${text}`;
}

/** Why the end of a chain is unknown, as a clause. */
export function rootReason(root: Cause | undefined): string {
  switch (root?.reason) {
    case "computed":
      return `${causeName(root)} is set by the provider during apply`;
    case "deferred-read":
      return `${root.address} is not read until apply`;
    case "validation":
      return `validation does not look at the value of ${root.address}`;
    case "impure":
      return `${root.address}() gives its result only during apply`;
    case "placeholder":
      return "it stands in a dynamic block whose for_each is unknown";
    default:
      return "it needs a value that only apply can give";
  }
}
