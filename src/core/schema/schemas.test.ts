import { describe, expect, it } from "vitest";
import { formatType, valueToJson } from "../values/index.ts";
import { impliedType, memberAt, schemaFiles } from "./index.ts";
import { schemaOf, schemasFor } from "./schemas.testing.ts";

const VPN = "aws_ec2_client_vpn_endpoint";

function lookup(type, release, mode = "managed") {
  return schemasFor([type]).lookup(type.split("_")[0], release, mode, type);
}

describe("looking a type up", () => {
  it("takes a harvested release as it is, with nothing assumed", () => {
    const found = lookup(VPN, "3.55.0");
    expect(found).toMatchObject({ kind: "found", exact: true, assumptions: [] });
    expect(found.schema).toMatchObject({ release: "3.55.0", sdk: "legacy", coverage: { kind: "probed" } });
  });

  it("takes the newest release when none is named", () => {
    expect(lookup("aws_vpc", undefined).schema.release).toBe("6.46.0");
  });

  it.each([
    ["3.36.0", "3.35.0"],
    ["2.68.0", "2.70.0"],
    ["3.99.0", "3.74.1"],
    ["1.60.0", "2.30.0"],
    ["7.0.0", "6.46.0"],
  ])("lets the nearest release stand in for %s, and says so", (wanted, used) => {
    const found = lookup("aws_eip", wanted);
    expect(found).toMatchObject({ exact: false, schema: { release: used } });
    expect(found.assumptions[0].text).toBe(
      `aws ${wanted} is not harvested, so the schema of aws ${used} stands in for it.`,
    );
  });

  it("turns to the other neighbour for a type that the nearest lacks", () => {
    expect(lookup("aws_s3_bucket_acl", "3.75.0").schema.release).toBe("4.0.0");
  });

  it("says where a release that was not probed borrows from", () => {
    expect(lookup("aws_vpc", "5.50.0").assumptions.map(({ text }) => text)).toEqual([
      "aws 5.50.0 was not probed: what its code fills in, rewrites or ignores in a plan is borrowed from aws 5.100.0.",
    ]);
  });

  it("knows that a harvested release lacks a type", () => {
    expect(lookup("aws_vpcc", "6.46.0")).toEqual({ kind: "absent", otherMode: false });
    expect(lookup("aws_caller_identity", "6.46.0")).toEqual({ kind: "absent", otherMode: true });
  });

  it("does not claim that of a release that it has not seen", () => {
    expect(lookup("aws_new_thing", "6.99.0").assumption.text).toMatch(
      /^aws 6.99.0 is not harvested, and the releases next to it have no aws_new_thing/,
    );
  });

  it.each(["cloudflare_record", "constructor_thing"])("plans %s from what is written", (type) => {
    expect(lookup(type, undefined).assumption.text).toContain("planned from what is written");
  });

  it("asks for the catalog, the provider's block and one file for each type, and for nothing of other providers", () => {
    const names = ["aws_vpc", "aws_vpc", "cloudflare_record"].map((type) => ({
      provider: type.split("_")[0],
      mode: "managed",
      type,
    }));
    expect(schemaFiles(names)).toEqual([
      "catalog.json",
      "aws/provider.json",
      expect.stringMatching(/^aws\/\d+\.json$/),
    ]);
  });

  it("has the provider's own block", () => {
    const schemas = schemasFor(["aws_vpc"]);
    expect(schemas.providerBlock("aws", "6.46.0").blocks.has("default_tags")).toBe(true);
    expect(schemas.providerBlock("aws", "3.0.0").blocks.has("default_tags")).toBe(false);
  });
});

describe("what is harvested", () => {
  const member = (type, release, ...path) => memberAt(schemaOf(type, release).block, path);

  it("has typed defaults and what forces replacement", () => {
    const protocol = member(VPN, "3.55.0", "transport_protocol");
    expect(valueToJson(protocol.default)).toBe('"udp"');
    expect(protocol).toMatchObject({ forcesReplacement: true, allowed: ["tcp", "udp"] });
    expect(member("aws_lb", "6.46.0", "idle_timeout").default.kind).toBe("number");
  });

  it("tells the default hash from HashString", () => {
    expect(member(VPN, "2.70.0", "dns_servers").hash).toEqual({ kind: "default" });
    expect(member("aws_autoscaling_group", "2.70.0", "vpc_zone_identifier").hash).toEqual({ kind: "string" });
    expect(member("aws_acm_certificate", "4.11.0", "subject_alternative_names").hash.kind).toBe("string");
    expect(member("aws_acm_certificate", "4.23.0", "subject_alternative_names").hash.kind).toBe("default");
  });

  it("knows which fields a custom hash passes over", () => {
    expect(member("aws_route53_resolver_endpoint", "2.70.0", "ip_address").hash).toMatchObject({
      kind: "custom",
      ignores: ["ip"],
    });
  });

  it("has the SDK's view of blocks that Terraform sees as an attribute", () => {
    expect(member("aws_security_group", "6.46.0", "ingress").type.kind).toBe("set");
    expect(member("aws_security_group", "6.46.0", "ingress", 0, "protocol")).toMatchObject({
      required: true,
      normalise: { kinds: ["lower"] },
    });
  });

  it.each([
    ["aws_vpc", "6.46.0", "region"],
    ["google_compute_network", "7.33.0", "project"],
  ])("never takes the provider block's value for a default of %s", (type, release, argument) => {
    expect(member(type, release, argument).default).toBeUndefined();
    expect(member(type, release, argument).filled).toEqual({ kind: "provider", argument });
  });

  it("has the framework's plan modifiers", () => {
    expect(schemaOf("random_id", "3.9.0").sdk).toBe("framework");
    expect(member("random_id", "3.9.0", "hex").useStateForUnknown).toBe("always");
    expect(member("random_password", "3.9.0", "length")).toMatchObject({ forcesReplacement: true, range: { min: 1 } });
  });

  it("implies an object type, blocks included, once for each block", () => {
    const { block } = schemaOf(VPN, "4.0.0");
    expect(formatType(impliedType(block).attributes.get("dns_servers"))).toBe("list(string)");
    expect(impliedType(block).attributes.get("connection_log_options")).toMatchObject({
      kind: "list",
      element: { kind: "object" },
    });
    expect(impliedType(block)).toBe(impliedType(block));
  });
});
