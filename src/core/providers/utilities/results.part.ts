import { recalled, recorded } from "../../releases/index.ts";
import { valueToJson } from "../../values/index.ts";
import { get, isTrue, numberOf, textOf, textsOf } from "../access.ts";
import { chance, DIGITS, NOW, uuid } from "../apply/invent.ts";
import type { DataRead, ResourceDiff, TypeRules, Exchange, Model, CloudObject } from "../model.ts";

/** The providers that need no cloud: random, null, local, tls and time. Their results have the right form, and no more. */

const LOWER = "abcdefghijklmnopqrstuvwxyz";
const BASE64 = `${LOWER.toUpperCase()}${LOWER}${DIGITS}`;
const evidence = recalled("the provider's documentation");

function filling(types: string, attributes: (exchange: Exchange) => Record<string, unknown>): TypeRules {
  return { types: types.split(" "), evidence, apply: (exchange) => exchange.fill(attributes(exchange)) };
}

/** `number` is the old name of `numeric`, and each follows the other. */
function planDigits(diff: ResourceDiff): void {
  const given = [get(diff.config, "numeric"), get(diff.config, "number")].find(({ kind }) => kind !== "null");
  if (given) for (const name of ["number", "numeric"]) diff.set(name, given);
}

function randomString(exchange: Exchange): Record<string, unknown> {
  const kinds = {
    lower: LOWER,
    upper: LOWER.toUpperCase(),
    numeric: DIGITS,
    special: exchange.text("override_special") || "!@#$%&*()-_=+[]{}<>:?",
  };
  const alphabet = Object.entries(kinds)
    .map(([name, characters]) => (isTrue(exchange.sent(name)) ? characters : ""))
    .join("");
  const result = exchange.chance("result", numberOf(exchange.sent("length")), alphabet || LOWER);
  return { result, id: exchange.type === "random_password" ? "none" : result };
}

function randomId(exchange: Exchange): Record<string, unknown> {
  const [bytes, prefix] = [numberOf(exchange.sent("byte_length")), exchange.text("prefix") ?? ""];
  const hex = exchange.chance("hex", bytes * 2);
  const id = exchange.chance("id", Math.ceil((bytes * 4) / 3), BASE64);
  const padded = id.padEnd(Math.ceil(bytes / 3) * 4, "=");
  return {
    id,
    hex: prefix + hex,
    dec: prefix + String(BigInt(`0x0${hex.slice(0, 256)}`)),
    b64_url: prefix + id,
    b64_std: prefix + padded,
  };
}

function randomInteger(exchange: Exchange): Record<string, unknown> {
  const [min, max] = [numberOf(exchange.sent("min")), numberOf(exchange.sent("max"))];
  const result = min + (Number(exchange.chance("result", 9, DIGITS)) % Math.max(1, max - min + 1));
  return { result, id: String(result) };
}

const ADJECTIVES = "calm brave fond keen witty sunny bold neat".split(" ");
const ANIMALS = "otter heron lynx newt yak wren crab mole".split(" ");

function randomPet(exchange: Exchange): Record<string, unknown> {
  const length = Math.min(numberOf(exchange.sent("length")), 100);
  const words = Array.from({ length }, (_, index) => {
    const choices = index === length - 1 ? ANIMALS : ADJECTIVES;
    return choices[Number(exchange.chance(`word ${index}`, 1, "01234567"))];
  });
  return { id: [exchange.text("prefix"), ...words].filter(Boolean).join(exchange.text("separator")) };
}

function randomShuffle(exchange: Exchange): Record<string, unknown> {
  const ranked = textsOf(exchange.sent("input")).map((text, index) => `${exchange.chance(String(index), 8)}${text}`);
  return {
    id: "-",
    result: ranked
      .sort()
      .map((text) => text.slice(8))
      .slice(0, numberOf(exchange.sent("result_count")) || undefined),
  };
}

function timeParts(exchange: Exchange): Record<string, unknown> {
  const rfc3339 = exchange.text("rfc3339") ?? NOW;
  const [year, month, day, hour, minute, second] = rfc3339.split(/\D/).map(Number);
  return {
    id: rfc3339,
    rfc3339,
    year,
    month,
    day,
    hour,
    minute,
    second,
    unix: Math.floor(Date.parse(rfc3339) / 1000) || 0,
  };
}

const DIGEST_LENGTHS = new Map(Object.entries({ md5: 32, sha1: 40, id: 40, sha256: 64, sha512: 128 }));

function invent(name: string, subject: Pick<CloudObject, "chance">): string | undefined {
  const length = DIGEST_LENGTHS.get(name.split("_").at(-1)!);
  if (length) return subject.chance(name, length);
  if (name.endsWith("rfc3339")) return NOW;
  if (!/_(pem|openssh)/.test(name)) return undefined;
  return name === "public_key_openssh"
    ? `ssh-rsa ${subject.chance(name, 64, BASE64)}\n`
    : `-----BEGIN SIMULATED-----\n${subject.chance(name, 64, BASE64)}\n-----END SIMULATED-----\n`;
}

/** The public key is made up, and follows the private one. A real one in the state is kept while that stays the same. */
function readPublicKey({ config, saved, work }: DataRead): Record<string, unknown> | undefined {
  const sources = ["private_key_pem", "private_key_openssh"];
  if (saved && sources.every((name) => (saved[name] ?? "") === textOf(get(config, name)))) return undefined;
  const { address } = work.site;
  work.assume({ id: address, text: `What ${address} returns is made up. It changes when the private key does.` });
  const key = sources.map((name) => textOf(get(config, name))).join("");
  const source = {
    chance: (purpose: string, length: number, alphabet?: string) => chance(purpose + key, length, alphabet),
  };
  const names = "id public_key_pem public_key_openssh public_key_fingerprint_md5 public_key_fingerprint_sha256".split(
    " ",
  );
  return { algorithm: "RSA", ...Object.fromEntries(names.map((name) => [name, invent(name, source)])) };
}

export const MODEL: Model = {
  entries: [
    {
      types: ["random_string", "random_password"],
      from: "3.3.0",
      evidence: recorded("random 3.9.0"),
      customizeDiff: planDigits,
    },
    filling("random_string random_password", randomString),
    filling("random_id", randomId),
    filling("random_integer", randomInteger),
    filling("random_pet", randomPet),
    filling("random_shuffle", randomShuffle),
    filling("random_uuid", (exchange) => ({ id: uuid(exchange, "id"), result: uuid(exchange, "id") })),
    filling("null_resource", (exchange) => ({ id: exchange.chance("id", 19, "12345678") })),
    filling("time_static time_offset time_rotating time_sleep", timeParts),
    { types: ["data.tls_public_key"], evidence, read: readPublicKey },
    {
      types: ["data.null_data_source"],
      evidence,
      read: ({ config }) => ({
        id: "static",
        outputs: JSON.parse(valueToJson(get(config, "inputs"))),
        has_computed_default: textOf(get(config, "has_computed_default")) || "default",
        random: "1",
      }),
    },
  ],
  invent,
};
