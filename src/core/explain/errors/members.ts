import { goQuote, type Path } from "../../base/index.ts";
import {
  bodyOf,
  compareProviderReleases,
  historyOf,
  isNestedBlock,
  memberAt,
  memberOf,
  membersOf,
  shapeOf,
  type Block,
  type Member,
} from "../../schema/index.ts";
import type { Fix } from "../finding.ts";
import { providerFixes } from "../read/eras.ts";
import type { Trace } from "../read/trace.ts";

/** The schema of a resource's body, or of one of its nested blocks. */
export function schemaAt(trace: Trace, address: string, path: Path, release?: string): Block | undefined {
  const name = trace.typeName(address);
  const { schemas, providers } = trace.history;
  const found = name && schemas.lookup(name.provider, release ?? providers.get(name.provider), name.mode, name.type);
  const block = found?.kind === "found" ? found.schema.block : trace.change(address)?.schema;
  const member = block && path.length > 0 ? memberAt(block, path) : undefined;
  return path.length > 0 ? member && bodyOf(member) : block;
}

/** What other releases of the provider say of a member that this one lacks. */
export interface Life {
  readonly text: string;
  /** Moves to the nearest release that has it. */
  readonly fix?: Fix;
  readonly successor?: Successor;
}

export interface Successor {
  readonly name: string;
  /** For a flag that has become one of an argument's values: that value, as source. */
  readonly value?: string;
  /** The block that it has moved into. */
  readonly block?: string;
}

export function lifeOf(trace: Trace, address: string, path: Path): Life | undefined {
  const name = trace.typeName(address);
  const current = name && trace.history.providers.get(name.provider);
  if (!name || !current) return undefined;
  const eras = historyOf(trace.history.schemas, name, path, () => "present").filter(({ member }) => member);
  const later = eras.find(({ first }) => compareProviderReleases(first, current) > 0);
  const earlier = eras.findLast(({ last }) => compareProviderReleases(last, current) < 0);
  const own = String(path.at(-1));
  if (!earlier) {
    return (
      later && {
        text: `It was added after ${name.provider} ${current}, the release in use: ${later.first} has it.`,
        fix: providerFixes(trace, name.provider, later.first)[0],
      }
    );
  }
  const [now, atFirst] = [current, earlier.first].map((release) =>
    schemaAt(trace, address, path.slice(0, -1), release),
  );
  const successor = now && successorOf(own, earlier.member!, now, atFirst);
  const instead =
    successor &&
    (successor.value
      ? `${successor.name} = ${successor.value}`
      : successor.block
        ? `${successor.name} in a ${successor.block} block`
        : successor.name);
  return {
    text: `It was removed: ${name.provider} ${earlier.last} still has it, and ${current}, the release in use, does not.${instead ? ` There, ${instead} takes its place.` : ""}`,
    fix: providerFixes(trace, name.provider, earlier.last)[0],
    successor,
  };
}

/** A member that is newer than the old one, of the same shape, and named with most of the same words. */
function successorOf(name: string, old: Member, now: Block, atFirst: Block | undefined): Successor | undefined {
  const settable = membersOf(now).filter(
    ([, member]) =>
      isNestedBlock(member) ||
      member.optional ||
      member.required ||
      (!isNestedBlock(old) && !old.optional && !old.required),
  );
  if (!isNestedBlock(old) && old.type.kind === "bool") {
    const chooser = settable.find(([, member]) => member.allowed?.includes(name));
    if (chooser) return { name: chooser[0], value: goQuote(name) };
  }
  const wasSettable = (other: string): boolean => {
    const member = atFirst && memberOf(atFirst, other);
    return !!member && (isNestedBlock(member) || !!member.optional || !!member.required);
  };
  const words = name.split("_");
  const candidates = settable
    .filter(([other]) => !wasSettable(other))
    .flatMap(([other, member]): (Successor & { member: Member })[] => [
      { name: other, member },
      ...(isNestedBlock(member) && !isNestedBlock(old)
        ? membersOf(member.block).map(([inner, nested]) => ({ name: inner, block: other, member: nested }))
        : []),
    ])
    .filter(({ member }) => shapeOf(member) === shapeOf(old))
    .map(({ name: other, block }) => {
      const own = other.split("_");
      const shared = words.filter((word) => [...own, ...(block?.split("_") ?? [])].includes(word)).length;
      const isAlike = own.at(-1) === words.at(-1) && (shared >= Math.min(words.length, own.length) || shared >= 2);
      return { name: other, block, score: isAlike ? shared - (own.length - shared) / 10 - (block ? 0.5 : 0) : 0 };
    })
    .filter(({ score }) => score > 0)
    .toSorted((a, b) => b.score - a.score);
  const [best, second] = candidates;
  return best && best.score !== second?.score ? { name: best.name, block: best.block } : undefined;
}
