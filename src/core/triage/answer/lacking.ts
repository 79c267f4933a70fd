import { treesIn } from "../../config/index.ts";
import type { ResourceChange } from "../../plans/index.ts";
import { readAddress, type PrintedError } from "../../plans/text/index.ts";
import { STATE_FILE, type Scenario, type Session } from "../../session/index.ts";
import { NOT_SHOWN } from "../repair/assembly.ts";
import { errorsOf, localAddress } from "../simulation.ts";

/** Each gives what whyplan would need in order to try something that was reported, or undefined if it has all of it. */
export interface Lacking {
  ofError(error: PrintedError): string | undefined;
  ofChange(change: ResourceChange): string | undefined;
}

export function lackingFor(session: Session, scenario: Scenario): Lacking {
  const root = session.history()?.configuration?.root;
  const declarations = (root ? [...treesIn(root)] : []).flatMap(({ module }) => [...module.resources.values()]);
  const shown = new Set(declarations.flatMap(({ address, range }) => (range.file.endsWith(NOT_SHOWN) ? [] : address)));
  const isPatched = Object.keys(scenario.files).some((path) => path.endsWith(NOT_SHOWN));
  const [stop] = errorsOf(session);

  const ofResource = (address: string, needsProvider: boolean): string | undefined => {
    const { type, mode } = readAddress(address);
    if (!type.includes("_") || !root) return undefined;
    if (!shown.has(localAddress(address))) return "its code is not in the report";
    if (!needsProvider) return undefined;
    const provider = type.split("_")[0]!;
    const release = session.releases().providers[provider];
    const found = session.schemas.lookup(provider, release, mode === "data" ? mode : "managed", type);
    if (found.kind !== "found") return `whyplan has no schema for ${type}`;
    return release && !session.choices(provider).includes(release)
      ? `whyplan has no data for ${provider} ${release} itself`
      : undefined;
  };
  const inGeneral = stop
    ? `the simulation stops at "${stop.title}"`
    : isPatched
      ? "some of the values behind it are made up"
      : undefined;

  return {
    ofError: ({ address = "", file, code }) => {
      if (file?.includes(".terraform")) return "it lies in a module whose code is not in the report";
      const isProviders = !code || /^(?:inconsistent|unsupported|missing-arg|argument|too-)/.test(code);
      return (
        ofResource(address, isProviders) ??
        (!code || code.startsWith("inconsistent") ? "it comes from code that whyplan does not run" : inGeneral)
      );
    },
    ofChange: ({ address, action }) => {
      const isNew = action === "create" || action === "read";
      return (
        ofResource(address, !isNew) ??
        (!isNew && !(STATE_FILE in scenario.files) ? "the report has no state to start from" : inGeneral)
      );
    },
  };
}
