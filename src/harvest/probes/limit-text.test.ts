import { expect, it } from "vitest";
import { limitIn } from "./limit-text.ts";

const allowed = (values, quoted) => ({ kind: "allowed", values, quoted });

it.each([
  ["a bare list", "expected protocol to be one of [tcp udp], got qz0qz", allowed(["tcp", "udp"], false)],
  ["a quoted list", 'expected tier to be one of ["Not set" "A" ""], got qz0qz', allowed(["Not set", "A", ""], true)],
  [
    "a list in prose, to be checked word by word",
    'expected on to be one of ["", false, true], got qz0qz',
    allowed(['"",', "false,", "true"], false),
  ],
  [
    "a framework list",
    'Attribute type value must be one of: ["RSA" "ECDSA"], got: "qz0qz"',
    allowed(["RSA", "ECDSA"], true),
  ],
  ["an enum type", "Given Value: qz0qz\nValid Values: [ON OFF]", allowed(["ON", "OFF"], false)],
  [
    "a range",
    "expected size to be in the range (-1 - 1000), got -7000000",
    { kind: "range", bounds: { min: -1, max: 1000 } },
  ],
  ["a lower bound", "Attribute length value must be at least 1, got: -7000000", { kind: "range", bounds: { min: 1 } }],
  [
    "a length",
    "expected length of name to be in the range (1 - 128), got qz0qz",
    { kind: "length", bounds: { min: 1, max: 128 } },
  ],
  [
    "a longest length",
    "Attribute name string length must be at most 64, got: 8200",
    { kind: "length", bounds: { max: 64 } },
  ],
  ["no limit in other errors", '"role" (qz0qz) is an invalid ARN', undefined],
])("reads %s", (_, message, limit) => {
  expect(limitIn(message)).toEqual(limit);
});
