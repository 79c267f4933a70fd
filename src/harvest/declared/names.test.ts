import { expect, it } from "vitest";
import { shortName } from "./names.ts";

it.each([
  ["example.com/aws/internal/verify.SuppressEquivalentJSONDiffs", "verify.SuppressEquivalentJSONDiffs"],
  ["example.com/aws/internal/service/ec2.resourceVPC.func1", undefined],
  ["example.com/google/compute.ResourceComputeDisk.func2.1", undefined],
  [
    "example.com/google/compute.ResourceComputeDisk.EmptyOrDefaultStringSuppress.func3",
    "EmptyOrDefaultStringSuppress()",
  ],
  ["example.com/sdk/helper/schema.HashResource.func1", "HashResource()"],
  ["example.com/aws/internal/sdkv2.SimpleSetFunc[go.shape.example.com/types.Mode].func1", "SimpleSetFunc()"],
])("names %s", (symbol, name) => {
  expect(shortName(symbol)).toBe(name);
});
