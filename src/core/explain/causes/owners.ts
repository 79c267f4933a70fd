import { append } from "../../base/index.ts";
import type { ResourceChange } from "../../plans/index.ts";
import { declaredAddress } from "../../state/index.ts";
import { isSensitive, keyedPartsOf, partAt, type Value } from "../../values/index.ts";
import { alike } from "../read/compare.ts";
import { leavesOf } from "./differences.ts";

/** A change whose attribute gives up a value, or takes one on. */
export interface Owner {
  readonly change: ResourceChange;
  readonly attribute: string;
}

/** The attributes by which other resources usually refer to one. */
const IDENTIFIER =
  /^(?:id|arn|self_link|name|url|uri|urn|fqdn|dns_name|endpoint|address|email|(?:public|private)_ip|ip_address|\w*(?:qualified|invoke)_arn|unique_id|principal_id|key_id)$/;

const SHORTEST = 3;
const MOST_OWNERS = 8;

/** Finds the change that a value belongs to, for where an id stands in another resource. */
export class Owners {
  private readonly inBlock = new Map<string, Owner[]>();
  private readonly anywhere = new Map<string, { rank: number; owners: Owner[] }>();

  /** Notes the strings of `own`, one side of the change, that the other side does not keep. */
  add(change: ResourceChange, own: Value, other: Value): void {
    const block = declaredAddress(change.instance);
    const borrowed = new Set(
      change.replacePaths.flatMap(([name = ""]) =>
        partAt(change.after, name)?.kind === "unknown" ? leavesOf(partAt(own, name)) : [],
      ),
    );
    for (const [name, value] of keyedPartsOf(own)) {
      if (value.kind !== "string" || value.value.length < SHORTEST || alike(value, partAt(other, name))) continue;
      const owner = { change, attribute: String(name) };
      const key = `${block} ${value.value}`;
      if ((this.inBlock.get(key)?.length ?? 0) < MOST_OWNERS) append(this.inBlock, key, owner);
      if (!IDENTIFIER.test(owner.attribute) || isSensitive(value)) continue;
      // A bucket's policy has the bucket's name as its own id, and takes it from there.
      const rank = borrowed.has(value.value) ? 1 : 0;
      const best = this.anywhere.get(value.value);
      if (!best || rank < best.rank) this.anywhere.set(value.value, { rank, owners: [owner] });
      else if (rank === best.rank && best.owners.length < MOST_OWNERS) best.owners.push(owner);
    }
  }

  /** Among the instances of one resource, which is named without keys. */
  within(block: string, tokens: readonly string[]): Owner[] {
    return tokens.flatMap((token) => this.inBlock.get(`${block} ${token}`) ?? []);
  }

  /** Anywhere in the plan, by its identifiers alone. Nothing is found for a value that `asker` owns as well. */
  of(tokens: readonly string[], asker: ResourceChange): Owner[] {
    return tokens.flatMap((token) => {
      const owners = this.anywhere.get(token)?.owners ?? [];
      return owners.some(({ change }) => change === asker) ? [] : owners.slice(0, 1);
    });
  }
}

const MOST_TOKENS = 400;

/** The strings in a value, and their pieces that may be ids: those of `a,b`, of a JSON document, of `arn/*`. */
export function tokensOf(value: Value | undefined): string[] {
  const tokens = new Set<string>();
  for (const leaf of leavesOf(value)) {
    tokens.add(leaf);
    for (const piece of leaf.split(/[\s,;="'[\]{}\\]+/, MOST_TOKENS))
      tokens.add(piece).add(piece.replace(/[/:]\*$|\/32$/, ""));
    if (tokens.size > MOST_TOKENS) break;
  }
  return [...tokens].filter(({ length }) => length >= SHORTEST);
}
