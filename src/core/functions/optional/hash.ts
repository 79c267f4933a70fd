import { md5, sha1 } from "@noble/hashes/legacy.js";
import { sha256, sha512 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes, hexToBytes } from "@noble/hashes/utils.js";
import { goQuote, utf8Bytes } from "../../base/index.ts";
import { NUMBER, originKey, STRING, type NumberValue, type StringValue } from "../../values/index.ts";
import { textFunction, whole } from "../arguments.ts";
import { builtin, param, refuse, type Family } from "../builtin.ts";
import { fromBase64, fromUtf8, toBase64 } from "../bytes.ts";
import { decrypt, readPrivateKey } from "../formats/rsa.ts";
import { duringApply } from "./made-up.ts";
import { fileFunction } from "./reading.ts";

const DIGESTS = [
  ["md5", "md5", md5, bytesToHex],
  ["sha1", "sha1", sha1, bytesToHex],
  ["sha256", "sha256", sha256, bytesToHex],
  ["sha512", "sha512", sha512, bytesToHex],
  ["base64sha256", "sha256", sha256, toBase64],
  ["base64sha512", "sha512", sha512, toBase64],
] as const;

const HASHES: Family = Object.fromEntries(
  DIGESTS.flatMap(([name, algorithm, hash, encode]) => {
    const digest = (text: string): string => encode(hash(utf8Bytes(text)));
    const ofText = textFunction(["str"], ([text], { work }) => {
      work.budget.spend(40 + (text.length >> 2));
      return digest(text);
    });
    return [
      [name, ofText],
      [`file${name}`, fileFunction(algorithm, undefined, digest, (hex) => encode(hexToBytes(hex)))],
    ];
  }),
);

const NAMESPACES = new Map(
  Object.entries({ dns: 0, url: 1, oid: 2, x500: 4 }).map(([name, digit]) => [
    name,
    `6ba7b81${digit}9dad11d180b400c04fd430c8`,
  ]),
);
const UUID = /^(?:urn:uuid:|\{)?([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[\da-f]{32})\}?$/i;

function formatUuid(bytes: Uint8Array): string {
  return bytesToHex(bytes.subarray(0, 16)).replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

export const FUNCTIONS: Family = {
  ...HASHES,
  uuidv5: textFunction(["namespace", "name"], ([namespace, name]) => {
    const digits = NAMESPACES.get(namespace) ?? UUID.exec(namespace)?.[1]?.replaceAll("-", "");
    if (!digits) refuse(`the namespace must be dns, url, oid, x500 or a UUID, not ${goQuote(namespace)}`);
    const bytes = sha1(concatBytes(hexToBytes(digits), utf8Bytes(name)));
    bytes[6] = (bytes[6]! & 0x0f) | 0x50;
    bytes[8] = (bytes[8]! & 0x3f) | 0x80;
    return formatUuid(bytes);
  }),
  uuid: {
    params: [],
    returns: STRING,
    run: (_, call) => duringApply("uuid", call, () => formatUuid(sha256(utf8Bytes(originKey(call.origin))))),
  },
  bcrypt: builtin<[StringValue, ...NumberValue[]]>({
    params: [param("str", STRING)],
    rest: param("cost", NUMBER),
    returns: STRING,
    run: ([, cost, extra], call) =>
      duringApply("bcrypt", call, () => {
        const rounds = cost ? whole(cost, "the cost") : 10;
        if (extra || rounds > 31) refuse("it takes a string and at most one cost, of up to 31");
        const letters = toBase64(sha512(utf8Bytes(originKey(call.origin)))).replaceAll("+", ".");
        return `$2a$${String(rounds < 4 ? 10 : rounds).padStart(2, "0")}$${letters.slice(0, 53)}`;
      }),
  }),
  rsadecrypt: textFunction(["ciphertext", "privatekey"], ([ciphertext, pem], { host, work }) => {
    const [first, second] = host.release.does("blamesFileArgument") ? [0, 1] : [];
    const bytes = fromBase64(ciphertext) ?? refuse("the ciphertext is not Base64", first);
    const key =
      readPrivateKey(pem) ?? refuse("the key is not an RSA private key in PEM form, without a passphrase", second);
    work.budget.spend(Math.ceil(key.size ** 3 / 50));
    const plain = decrypt(bytes, key) ?? refuse("the text was not encrypted for this key");
    return fromUtf8(plain) ?? refuse("the decrypted bytes are not UTF-8 text");
  }),
};
