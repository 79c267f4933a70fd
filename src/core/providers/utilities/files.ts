import { md5, sha1 } from "@noble/hashes/legacy.js";
import { sha256, sha512 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { savedText, utf8Bytes } from "../../base/index.ts";
import { fromBase64, toBase64 } from "../../functions/bytes.ts";
import type { Host } from "../../functions/index.ts";
import { scenarioPath } from "../../functions/optional/reading.ts";

/** The bytes of a file beside the configuration, if the scenario has them. With `keepLocal`, it is asked never to be shared. */
export function bytesOfFile({ files }: Host, written: string, keepLocal?: boolean): Uint8Array | undefined {
  const path = scenarioPath(written);
  const facts = files.facts?.get(path);
  files.onRequest?.({ wants: facts?.notText ? "base64" : "text", path, written, keepLocal });
  const text = savedText(files, path);
  return text === undefined ? (facts?.base64 === undefined ? undefined : fromBase64(facts.base64)) : utf8Bytes(text);
}

/** The checksums that the archive and local providers give, each under `PREFIX_NAME`. */
export function checksumsOf(bytes: Uint8Array, prefix: string, sha1Name: string): Record<string, string> {
  const [short, long, id] = [sha256(bytes), sha512(bytes), bytesToHex(sha1(bytes))];
  const sums = {
    md5: bytesToHex(md5(bytes)),
    [sha1Name]: id,
    sha256: bytesToHex(short),
    sha512: bytesToHex(long),
    base64sha256: toBase64(short),
    base64sha512: toBase64(long),
  };
  return { id, ...Object.fromEntries(Object.entries(sums).map(([name, sum]) => [`${prefix}_${name}`, sum])) };
}
