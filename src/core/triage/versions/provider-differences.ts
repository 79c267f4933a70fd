import { formatPath } from "../../base/index.ts";
import type { History } from "../../explain/index.ts";
import type { ProviderNote } from "../../providers/index.ts";
import { describeMember, memberOf, type ResourceSchema } from "../../schema/index.ts";
import type { BehaviourDifference } from "../results.ts";
import { localAddress } from "../simulation.ts";

/** What two provider releases do differently with the arguments that are set: in their schemas, and during apply. */
export function providerDifferences(left: History, right: History): BehaviourDifference[] {
  return [...schemaDifferences(left, right), ...applyDifferences(left, right)];
}

function label({ providers }: History, provider: string): string {
  return `${provider} ${providers.get(provider)}`;
}

function schemaDifferences(left: History, right: History): BehaviourDifference[] {
  const written = new Map<string, Set<string>>();
  for (const { event, site } of [...left.events, ...right.events]) {
    const name =
      event.kind === "argument-set"
        ? site.attribute?.[0]
        : event.kind === "dynamic-expanded"
          ? event.path[0]
          : undefined;
    const type = localAddress(site.address).split(".")[0]!;
    if (name !== undefined) written.set(type, (written.get(type) ?? new Set()).add(String(name)));
  }
  return [...written].flatMap(([type, names]) => {
    const provider = type.split("_")[0]!;
    const [a, b] = [left, right].map(({ schemas, providers }): ResourceSchema | undefined => {
      const found = schemas.lookup(provider, providers.get(provider), "managed", type);
      return found.kind === "found" ? found.schema : undefined;
    });
    if (!a || !b) return [];
    return [...names].flatMap((name) => {
      const [was, is] = [a, b]
        .map(({ block }) => memberOf(block, name))
        .map((member) => (member ? `has it as ${describeMember(member)}` : "does not have it"));
      const evidence = [a, b].map(({ release }) => ({
        level: "recorded" as const,
        source: `the schema of ${provider} ${release}`,
      }));
      return was === is
        ? []
        : {
            about: `${type}.${name}`,
            left: `${label(left, provider)} ${was}.`,
            right: `${label(right, provider)} ${is}.`,
            evidence,
          };
    });
  });
}

function notesOf({ events }: History): Map<string, ProviderNote> {
  const notes = events.flatMap(({ event, site }) =>
    event.kind === "request-sent" || event.kind === "api-answered"
      ? event.notes.map((note) => [`${localAddress(site.address)}.${formatPath(note.path)}`, note] as const)
      : [],
  );
  return new Map(notes);
}

function applyDifferences(left: History, right: History): BehaviourDifference[] {
  if (!left.applied || !right.applied) return [];
  const [a, b] = [notesOf(left), notesOf(right)];
  return [...new Set([...a.keys(), ...b.keys()])].flatMap((about) => {
    const [was, is] = [a.get(about), b.get(about)];
    const says = (history: History, note: ProviderNote | undefined): string =>
      `${label(history, about.split("_")[0]!)}: ${note?.text ?? "it is sent and saved as it was planned."}`;
    const evidence = [was, is].flatMap((note) => note?.evidence ?? []);
    return was?.text === is?.text
      ? []
      : { about: `${about} during apply`, left: says(left, was), right: says(right, is), evidence };
  });
}
