import type { Random } from "../../differential/random.ts";

/** What people write in place of the value that is wanted. None of it is among the harvest's probes. */
const INSTEAD = [
  "",
  "my resource",
  "Billing_API",
  "prod-eu-1",
  "ab",
  "2024-backups",
  "team.billing",
  "10.20.0.1/24",
  "172.16.0.0/12",
  "172.16.4.300",
  "vpc-0a1b2c3d",
  "arn:aws:s3:::billing-logs/*",
  "arn:aws:iam::4455:role/ci",
  '{"Version": "2012-10-17",}',
  "15m",
  "02:30",
  "2030-01-01",
  "ops@example.org",
  "example.org/hook",
  "udp",
  "14",
];

const TEXT_SLIPS: readonly ((text: string, random: Random) => string)[] = [
  (_, random) => random.pick(INSTEAD),
  (_, random) => random.pick(INSTEAD),
  (_, random) => random.pick(INSTEAD),
  (text) => (text === text.toLowerCase() ? text.toUpperCase() : text.toLowerCase()),
  (text) => text.replace(/^./, (first) => first.toUpperCase()),
  (text, random) => `${text}${random.pick(["-", " ", "_v2", "-v2", ".", "/", "\n", "--a", "s"])}`,
  (text, random) => `${random.pick(["-", " ", "_", "1", "/", "aws-"])}${text}`,
  (text, random) => text.replace(/(?<=..)[-.:/]|(?<=^...)/, random.pick([" ", "_", "--", "@", "é", ""])),
  (text, random) => text.padEnd(random.pick([25, 33, 64, 65, 81, 130, 260, 1100]), "long"),
  (text) => text.slice(0, -1),
  (text) => text.split(/[/:]/).at(-1)!,
  (text) => text.replace(/\/[^/]+\/[^/]+$/, ""),
  (text) => text.replace(/\.0\//, ".9/"),
];

/** A value like the given one, with a slip that a person might make. The provider may well accept it. */
export function slipOf(value: string | number, random: Random): string | number {
  if (typeof value === "string") return random.pick(TEXT_SLIPS)(value, random);
  return random.pick([-5, 0, value + 1, value * 10, 45, 366, 5000, 70_000, 10_000_000]);
}
