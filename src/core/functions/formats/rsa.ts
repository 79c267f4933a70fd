import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { fromBase64 } from "../bytes.ts";

export interface PrivateKey {
  readonly modulus: bigint;
  readonly exponent: bigint;
  /** Of the modulus, in bytes. */
  readonly size: number;
}

function integerOf(bytes: Uint8Array): bigint {
  return BigInt(`0x0${bytesToHex(bytes)}`);
}

/** The contents of each DER element in a row of them. */
function derFields(bytes: Uint8Array = new Uint8Array()): Uint8Array[] {
  const fields: Uint8Array[] = [];
  for (let at = 0; at + 1 < bytes.length;) {
    const short = bytes[at + 1]!;
    const start = at + 2 + (short < 0x80 ? 0 : short - 0x80);
    at = start + (short < 0x80 ? short : Number(integerOf(bytes.subarray(at + 2, start))));
    fields.push(bytes.subarray(start, at));
  }
  return fields;
}

/** The contents of each SSH string in a row of them. */
function sshFields(bytes: Uint8Array = new Uint8Array()): Uint8Array[] {
  const fields: Uint8Array[] = [];
  for (let at = 0; at + 4 <= bytes.length;) {
    const start = at + 4;
    at = start + Number(integerOf(bytes.subarray(at, start)));
    fields.push(bytes.subarray(start, at));
  }
  return fields;
}

/** In an OpenSSH key without a passphrase, the public key begins here; the private part opens with two check numbers. */
const SSH_HEADER = 39;
const SSH_CHECKS = 8;

/** Reads a PKCS #1, PKCS #8 or OpenSSH key. All three list modulus, public and private exponent after one other field. */
export function readPrivateKey(pem: string): PrivateKey | undefined {
  const [, form, body = ""] = /-----BEGIN (RSA |OPENSSH |)PRIVATE KEY-----([^-]*)-----END /.exec(pem) ?? [];
  const bytes = fromBase64(body.replaceAll(/\s/g, ""));
  const sequence = (der: Uint8Array | undefined): Uint8Array[] => derFields(derFields(der)[0]);
  const [, modulus, , exponent] =
    form === "OPENSSH "
      ? sshFields(sshFields(bytes?.subarray(SSH_HEADER))[1]?.subarray(SSH_CHECKS))
      : sequence(form === "RSA " ? bytes : sequence(bytes)[2]);
  if (!modulus || !exponent || exponent.length > modulus.length || integerOf(modulus) === 0n) return undefined;
  return {
    modulus: integerOf(modulus),
    exponent: integerOf(exponent),
    size: modulus.length - Number(modulus[0] === 0),
  };
}

/** PKCS #1 v1.5. The browser's own cryptography has no such mode, and is not synchronous. */
export function decrypt(bytes: Uint8Array, { modulus, exponent, size }: PrivateKey): Uint8Array | undefined {
  let message = 1n;
  for (
    let square = integerOf(bytes) % modulus, bits = exponent;
    bits > 0n;
    bits >>= 1n, square = square ** 2n % modulus
  ) {
    if (bits & 1n) message = (message * square) % modulus;
  }
  const padded = hexToBytes(message.toString(16).padStart(size * 2, "0"));
  const paddingEnd = padded.indexOf(0, 2);
  return padded[0] === 0 && padded[1] === 2 && paddingEnd >= 10 ? padded.subarray(paddingEnd + 1) : undefined;
}
