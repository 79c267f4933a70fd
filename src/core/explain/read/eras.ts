import { PULUMI_AWS, PULUMI_AWS_RELEASES, wrappedRelease } from "../../engines/pulumi/index.ts";
import { notableReleases, Release, type BehaviourName } from "../../releases/index.ts";
import { compareProviderReleases, historyOf, shapeOf, type Era } from "../../schema/index.ts";
import type { Fix } from "../finding.ts";
import type { Argument } from "./flow.ts";
import { perTrace, type Trace } from "./trace.ts";

/** An argument that has another shape, such as list for set, in another release of its provider. */
export interface OtherShape {
  readonly provider: string;
  /** The release in use. */
  readonly current: string;
  /** The nearest harvested release that has the other shape. */
  readonly release: string;
  readonly later: boolean;
}

const erasOf = perTrace(() => new Map<string, Era[]>());

/** The next release in which the argument has this shape, or else the last one in which it had. */
export function otherShape(trace: Trace, argument: Argument, shape: "list" | "set"): OtherShape | undefined {
  const name = trace.typeName(argument.address);
  const current = name && trace.history.providers.get(name.provider);
  if (!name || !current) return undefined;
  const key = [name.mode, name.type, ...argument.path.filter((step) => typeof step === "string")].join(".");
  const known = erasOf(trace);
  if (!known.has(key)) known.set(key, historyOf(trace.history.schemas, name, argument.path, shapeOf));
  const eras = known.get(key)!.filter(({ summary }) => summary === shape);
  const next = eras.find(({ first }) => compareProviderReleases(first, current) > 0);
  const release = next?.first ?? eras.findLast(({ last }) => compareProviderReleases(last, current) < 0)?.last;
  return release ? { provider: name.provider, current, release, later: next !== undefined } : undefined;
}

/** `It is a set in aws 3.55.0, and a list from 4.0.0.` */
export function citeShapes({ provider, current, release, later }: OtherShape, now: "list" | "set"): string {
  const other = now === "set" ? "list" : "set";
  return `It is a ${now} in ${provider} ${current}, and ${later ? `a ${other} from` : `was a ${other} in`} ${release}.`;
}

/** Moves to a release of the provider; for Pulumi, to the first release of its package that wraps one as late. */
export function providerFixes({ pulumi }: Trace, provider: string, wanted: string): Fix[] {
  const wraps = (version: string): boolean => compareProviderReleases(wrappedRelease(version).aws, wanted) >= 0;
  const [name, release] = pulumi ? [PULUMI_AWS, PULUMI_AWS_RELEASES.find(wraps)] : [provider, wanted];
  return release ? [{ title: `Try ${name} ${release}`, edits: [], providers: { [name]: release } }] : [];
}

/** Moves to the release in which an argument has its other shape, if that is a later one. */
export function shapeFixes(trace: Trace | undefined, shape: OtherShape | undefined): Fix[] {
  return trace && shape?.later ? providerFixes(trace, shape.provider, shape.release) : [];
}

/** Moves to the next release that behaves differently in this respect, if there is one. */
export function releaseFixes({ history: { release } }: Trace, behaviour: BehaviourName): Fix[] {
  const releases = notableReleases()
    .map((id) => new Release(id))
    .filter(({ product }) => product === release.product);
  const last = releases.findLastIndex((other) => other.era(behaviour) === release.era(behaviour));
  const next = last === -1 ? undefined : releases[last + 1];
  return next ? [{ title: `Try ${next.product} ${next.version}`, edits: [], terraform: next.id }] : [];
}

const CLOUDS = new Map(Object.entries({ aws: "AWS", google: "Google Cloud", azurerm: "Azure" }));

/** Who gets a resource's requests, as it stands within a sentence. */
export function cloudOf(trace: Trace, address: string): string {
  return CLOUDS.get(trace.typeName(address)?.provider ?? "") ?? "the API";
}
