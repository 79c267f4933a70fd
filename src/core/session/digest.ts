import type { Digest } from "../base/index.ts";

/** In hexadecimal. The hash functions are loaded only when a file has to be hashed. */
export async function digestOf(bytes: Uint8Array, digest: Digest): Promise<string> {
  const [{ md5, sha1 }, { sha256, sha512 }, { bytesToHex }] = await Promise.all([
    import("@noble/hashes/legacy.js"),
    import("@noble/hashes/sha2.js"),
    import("@noble/hashes/utils.js"),
  ]);
  return bytesToHex({ md5, sha1, sha256, sha512 }[digest](bytes));
}
