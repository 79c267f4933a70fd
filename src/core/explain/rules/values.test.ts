import { describe, expect, test } from "vitest";
import { joinLines } from "../../render/index.ts";
import { captions, column, explained, keys } from "../explain.testing.ts";

describe("type-unified", () => {
  test("follows a conditional through two locals to the argument", async () => {
    const { names, first, fixed } = await explained(`
locals {
  settings = true ? { name = "a", retries = 3 } : {}
  document = { body = jsonencode(local.settings), label = "x" }
}
resource "aws_ssm_parameter" "p" {\n name = local.document.label\n type = "String"\n insecure_value = local.document.body\n}`);
    expect(names).toEqual(["type-unified aws_ssm_parameter.p insecure_value"]);
    expect(captions(first)[1]).toContain(
      'the only one that fits is map(string). So, without a warning, 3 becomes "3".',
    );
    const after = await fixed("Pick from a tuple, which keeps each type");
    expect(after.names).toEqual([]);
    expect(joinLines(after.session.plan().lines)).toContain("retries = 3");
  });

  test("a map(any) variable", async () => {
    const { first, fixed } = await explained(`
variable "flags" {\n type = map(any)\n default = { debug = false, level = "info" }\n}
resource "terraform_data" "d" { input = var.flags }`);
    expect(first.title).toBe("false reaches input as a string");
    expect((await fixed("Declare var.flags as any")).names).toEqual([]);
  });

  test("a string argument that is read back from its resource is a string anyway", async () => {
    const source = `
variable "peer" {\n type = map(any)\n default = { asn = 65112, ip = "192.0.2.1" }\n}
resource "aws_customer_gateway" "peer" {\n type = "ipsec.1"\n bgp_asn = var.peer.asn\n ip_address = var.peer.ip\n}
output "whole" { value = aws_customer_gateway.peer }
output "encoded" { value = jsonencode(aws_customer_gateway.peer.bgp_asn) }`;
    expect((await explained(source)).names).toEqual([]);
  });

  test("a typed argument converts it back", async () => {
    const source = `
locals { queue = true ? { name = "q", delay = 5 } : {} }
resource "aws_sqs_queue" "q" {\n name = local.queue.name\n delay_seconds = local.queue.delay\n}`;
    expect((await explained(source)).names).toEqual([]);
  });
});

describe("lost-on-apply", () => {
  const source = `resource "aws_eip" "nat" {\n  tags = { Owner = "network" }\n}`;
  const on = (aws) => ({ terraform: "0.14.5", providers: { aws } });

  test("runs planned, sent, returned, saved and the next plan", async () => {
    const { names, first, fixed } = await explained(source, on("3.36.0"));
    expect(names).toEqual(["lost-on-apply aws_eip.nat tags"]);
    expect(keys(first)).toEqual(["planned", "sent", "returned", "saved", "next"]);
    expect(column(first, "sent")).toEqual(["no tags"]);
    expect(captions(first)[3]).toContain('element "Owner" has vanished');
    expect((await fixed("Try aws 3.37.0")).names).toEqual([]);
    expect((await fixed("Set vpc = true")).names).toEqual([]);
  });

  test("a certificate that repeats its domain among its names is replaced by every plan, until 4.12", async () => {
    const certificate = `resource "aws_acm_certificate" "c" {
  domain_name               = "a.test"
  validation_method         = "DNS"
  subject_alternative_names = ["a.test", "www.a.test"]
}`;
    const { names, first } = await explained(certificate, on("3.55.0"));
    expect(names).toEqual(["lost-on-apply aws_acm_certificate.c subject_alternative_names"]);
    expect(captions(first).at(-1)).toContain("the next plan replaces the resource");
    expect((await explained(certificate, on("6.46.0"))).names).toEqual([]);
  });

  test("null against empty is not one", async () => {
    expect((await explained(source, on("3.35.0"))).names).toEqual([]);
  });
});
