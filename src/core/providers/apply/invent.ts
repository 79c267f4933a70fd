import CRC32 from "crc-32";
import { checkLimit, pathTo, type Path, type PathStep } from "../../base/index.ts";
import { bodyOf, isNestedBlock, memberOf, type Block, type Member } from "../../schema/index.ts";
import {
  boolValue,
  isRecord,
  isWhollyKnown,
  listValue,
  mapEntries,
  mapValue,
  nullValue,
  numberValue,
  objectValue,
  setValue,
  stringValue,
  type Type,
  type Value,
} from "../../values/index.ts";
import { mapParts } from "../access.ts";
import type { CloudObject } from "../model.ts";

export const DIGITS = "0123456789";

/** The moment at which every simulated apply happens. */
export const NOW = "2025-01-01T00:00:00Z";

export function chance(seed: string, length: number, alphabet: string = `${DIGITS}abcdef`): string {
  checkLimit("stringSize", length);
  let text = "";
  for (let state = CRC32.str(seed); text.length < length;) {
    // A linear congruential generator, of which only the high bits are any good.
    state = Math.imul(state, 1664525) + 1013904223;
    text += alphabet[Math.floor(((state >>> 0) / 2 ** 32) * alphabet.length)];
  }
  return text;
}

export function uuid(subject: Pick<CloudObject, "chance">, purpose: string): string {
  return subject.chance(purpose, 32).replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

interface Slot {
  readonly subject: CloudObject;
  readonly member: Member | undefined;
  readonly path: Path;
  /** Within a set, where a value that the configuration does not have would change the member's hash. */
  readonly hashed: boolean;
}

/** The object with something plausible for each unknown, as the cloud would fill it in. */
export function withInvented(block: Block, object: Value, subject: CloudObject): Value {
  if (!isRecord(object)) return object;
  const root: Slot = { subject, member: undefined, path: [], hashed: false };
  return mapEntries(object, (part, name) => fillPart(object, part, name, block, root));
}

function fillPart(whole: Value, part: Value, step: PathStep, outer: Block | undefined, around: Slot): Value {
  if (part.kind !== "unknown" && isWhollyKnown(part)) return part;
  const isObject = whole.kind === "object";
  const member = isObject ? outer && memberOf(outer, step as string) : around.member;
  const body = isObject ? member && bodyOf(member) : outer;
  const hashed = around.hashed || whole.kind === "set";
  const slot = { subject: around.subject, member, path: pathTo(around.path, step), hashed };
  if (part.kind === "unknown") return invent(part.type, body, slot);
  return mapParts(part, (inner, key) => fillPart(part, inner, key, body, slot));
}

function invent(type: Type, body: Block | undefined, slot: Slot): Value {
  const { member, path } = slot;
  const settable = member !== undefined && (isNestedBlock(member) || member.optional === true);
  switch (type.kind) {
    case "string":
      return stringValue(settable && slot.hashed ? "" : inventText(slot, settable));
    case "number":
      return numberValue(settable ? 0 : 1);
    case "bool":
      return boolValue(false);
    case "map":
      return mapValue([], type.element);
    case "list":
    case "set": {
      // What only the provider sets gets one element, since configurations read such things as `identity[0].oidc[0]`.
      const one =
        path.length < 6 && (settable ? type.kind === "list" && member.maxItems === 1 && path.length === 1 : true);
      const items = one ? [invent(type.element, body, { ...slot, path: [...path, 0] })] : [];
      return type.kind === "set" ? setValue(items, type.element) : listValue(items, type.element);
    }
    case "object":
      return objectValue(
        [...type.attributes].map(([name, own]) => {
          const inner = body && memberOf(body, name);
          return [
            name,
            inner?.default ?? invent(own, inner && bodyOf(inner), { ...slot, member: inner, path: pathTo(path, name) }),
          ];
        }),
        type,
      );
    default:
      return nullValue(type);
  }
}

function inventText({ subject, member, path }: Slot, settable: boolean): string {
  const name = String(path.findLast((step) => typeof step === "string"));
  const own = subject.setup.model.invent?.(path.length > 1 && name === "id" ? `${path[0]}_id` : name, subject);
  if (own !== undefined) return own;
  if (member?.allowed?.[0] !== undefined) return member.allowed[0];
  const purpose = path.join(".");
  if (name === "id") return uuid(subject, purpose);
  if (settable && name !== "name") return "";
  if (/(^|_)(time|date|at|timestamp)$|^(last_)?(created|modified|updated)$/.test(name)) return NOW;
  if (/(^|_)ip(_address)?(es|s)?$/.test(name))
    return `${name.includes("public") ? "203.0.113" : "10.0.0"}.${1 + Number(subject.chance(purpose, 2, DIGITS))}`;
  const word = `${name.replaceAll("_", "-")}-${subject.chance(purpose, 8)}`;
  if (/(url|uri|issuer)$/.test(name)) return `https://${word}.example.com`;
  return /(dns|dns_name|domain_name|fqdn|hostname|endpoint|address)$/.test(name) ? `${word}.example.com` : word;
}
