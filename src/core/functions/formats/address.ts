/** An IP network. `start` has no bits set beyond the prefix. */
export interface Network {
  readonly start: bigint;
  readonly prefix: number;
  readonly width: 32 | 128;
}

/** Terraform reads an octet with leading zeros as decimal, which address libraries do not. */
export function parseNetwork(text: string): Network | undefined {
  const [, written = "", length] = /^([^/]+)\/(\d+)$/.exec(text) ?? [];
  const width = written.includes(":") ? 128 : 32;
  const address = width === 32 ? parseVersion4(written) : parseVersion6(written);
  const prefix = Number(length);
  if (address === undefined || prefix > width) return undefined;
  return { start: address - (address % sizeOf({ prefix, width })), prefix, width };
}

export function sizeOf({ prefix, width }: Omit<Network, "start">): bigint {
  return 1n << BigInt(width - prefix);
}

function parseVersion4(text: string): bigint | undefined {
  const octets = /^\d+\.\d+\.\d+\.\d+$/.test(text) ? text.split(".").map(Number) : undefined;
  return octets?.every((octet) => octet < 256) ? joinDigits(octets, 8n) : undefined;
}

function parseVersion6(text: string): bigint | undefined {
  const tailStart = text.lastIndexOf(":") + 1;
  const dotted = parseVersion4(text.slice(tailStart));
  const plain = dotted === undefined ? text : text.slice(0, tailStart) + hexGroups(dotted, 2).join(":");
  const [head = [], tail, ...more] = plain.split("::").map((half) => (half === "" ? [] : half.split(":")));
  const missing = 8 - head.length - (tail?.length ?? 0);
  if (more.length > 0 || (tail ? missing < 1 : missing !== 0)) return undefined;
  const groups = [...head, ...Array.from({ length: missing }, () => "0"), ...(tail ?? [])];
  if (!groups.every((group) => /^0*[\da-f]{1,4}$/i.test(group))) return undefined;
  const digits = groups.map((group) => parseInt(group, 16));
  return joinDigits(digits, 16n);
}

function joinDigits(digits: readonly number[], bits: bigint): bigint {
  return digits.reduce((sum, digit) => (sum << bits) | BigInt(digit), 0n);
}

function splitDigits(address: bigint, count: number, bits: number): bigint[] {
  return Array.from({ length: count }, (_, at) => BigInt.asUintN(bits, address >> BigInt(bits * (count - 1 - at))));
}

function hexGroups(address: bigint, count: number): string[] {
  return splitDigits(address, count, 16).map((group) => group.toString(16));
}

/** An IPv4 address inside IPv6 (`::ffff:a.b.c.d`) counts as IPv4. */
export function isVersion4(address: bigint, width: number): boolean {
  return width === 32 || address >> 32n === 0xffffn;
}

export function formatAddress(address: bigint, width: number): string {
  if (isVersion4(address, width)) return splitDigits(address, 4, 8).join(".");
  const text = hexGroups(address, 8).join(":");
  // The first of the longest runs of two or more zero groups is left out.
  const [run] = [...text.matchAll(/(?:^|:)0(?::0)+(?::|$)/g)].toSorted((a, b) => zeros(b[0]) - zeros(a[0]));
  return run ? `${text.slice(0, run.index)}::${text.slice(run.index + run[0].length)}` : text;
}

function zeros(run: string): number {
  return run.replaceAll(":", "").length;
}

export function formatNetwork({ start, prefix, width }: Network): string {
  return `${formatAddress(start, width)}/${isVersion4(start, width) ? prefix - (width - 32) : prefix}`;
}
