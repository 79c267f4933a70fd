import { describe, expect, it } from "vitest";
import {
  changesFile,
  describeMember,
  historyOf,
  memberAt,
  namesFile,
  shapeChanges,
  shapeOf,
  typeNames,
} from "./index.ts";
import { readSchemaFile, schemaOf, schemasFor } from "./schemas.testing.ts";

const VPN = "aws_ec2_client_vpn_endpoint";
const schemas = schemasFor([VPN]);
const releases = schemas.releases("aws");
const name = { provider: "aws", mode: "managed", type: VPN };

describe("an attribute's history", () => {
  it("joins the releases in which it has one shape", () => {
    expect(historyOf(schemas, name, ["dns_servers"], shapeOf)).toMatchObject([
      { first: "2.30.0", last: "3.74.1", summary: "set" },
      { first: "4.0.0", last: "6.46.0", summary: "list" },
    ]);
  });

  it("shows the releases that lack it", () => {
    expect(historyOf(schemas, name, ["region"]).map(({ first, summary }) => [first, summary.split(",")[0]])).toEqual([
      ["2.30.0", "absent"],
      ["6.0.0", "string"],
    ]);
  });

  it("describes a member in a few words", () => {
    const { block } = schemaOf(VPN, "3.55.0");
    expect(describeMember(memberAt(block, ["transport_protocol"]))).toBe(
      'string, optional, default "udp", forces replacement',
    );
    expect(describeMember(memberAt(block, ["dns_servers", 1]))).toBe("set of string, optional");
    expect(describeMember(memberAt(block, ["connection_log_options"]))).toBe("list of blocks, required");
  });
});

describe("changes between list and set", () => {
  const changes = readSchemaFile(changesFile("aws"));

  it("are found by words of their type and path, in either direction", () => {
    expect(shapeChanges(changes, releases, "3.55.0", "4.0.0", "VPN dns")).toEqual([
      { mode: "managed", type: VPN, path: "dns_servers", from: "set", to: "list" },
    ]);
    expect(shapeChanges(changes, releases, "4.0.0", "3.55.0", "vpn dns")).toMatchObject([{ from: "list", to: "set" }]);
  });

  it("leave out what changed at another time", () => {
    expect(shapeChanges(changes, releases, "2.70.0", "3.0.0", "acm_certificate subject")).toMatchObject([
      { from: "list", to: "set" },
    ]);
    expect(shapeChanges(changes, releases, "3.0.0", "4.0.0", "acm_certificate subject")).toEqual([]);
  });
});

describe("type names", () => {
  const names = readSchemaFile(namesFile("aws"));

  it("are those of the nearest release, by mode", () => {
    expect(typeNames(names, releases, "6.46.0", "managed")).toHaveLength(1659);
    expect(typeNames(names, releases, "3.54.0", "managed")).not.toContain("aws_s3_bucket_acl");
    expect(typeNames(names, releases, "3.54.0", "data")).toContain("aws_caller_identity");
  });
});
