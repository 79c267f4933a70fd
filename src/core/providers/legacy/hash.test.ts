import { describe, expect, test } from "vitest";
import {
  nullValue,
  objectValue,
  stringValue,
  tupleValue,
  unknownValue,
  STRING,
  valueFromJson,
} from "../../values/index.ts";
import { providerFor, recordingWork } from "../providers.testing.ts";
import { hashCode } from "./hash.ts";

function hashed(type, config, { release = "2.70.0", unknownText, inferred } = {}) {
  const { work, events, assumptions } = recordingWork();
  const written = config.kind ? config : valueFromJson(config);
  const { attributes } = providerFor(type, release)
    .flat(type, "managed", inferred)
    .diff({ prior: nullValue(), config: written, work, unknownText });
  const set = events.findLast(({ kind }) => kind === "set-hashed");
  return { ...set, attributes, assumptions, pairs: set.members.map(({ text, code }) => [text, code]) };
}

describe("codes seen in plans of Terraform 0.11.14", () => {
  test.each([
    ["subnet1", "2006554788"],
    ["subnet2", "4002466078"],
    ["subnet3", "2576873864"],
    ["subnet1,subnet2,subnet3", "684513106"],
    ["", "0"],
    ["é", "235179326"],
    ["1.1.1.1", "218290772"],
    ["8.8.8.8", "3817307869"],
  ])("HashString of %j", (text, code) => {
    expect(hashed("aws_autoscaling_group", { vpc_zone_identifier: [text] }).pairs).toEqual([[text, code]]);
  });

  test("a set with no hash function adds a semicolon", () => {
    expect(hashed("aws_ec2_client_vpn_endpoint", { dns_servers: ["1.1.1.1", "8.8.8.8"] }).pairs).toEqual([
      ["1.1.1.1;", "251826590"],
      ["8.8.8.8;", "2609393598"],
    ]);
  });

  test("a block has its fields by name, with zeros for those that are unset", () => {
    // The schema of aws_waf_byte_match_set in aws 1.60.0.
    const body = (names, blocks = []) => ({
      attributes: new Map(names.map((name) => [name, { type: STRING, optional: true }])),
      blocks: new Map(blocks),
    });
    const matched = ["field_to_match", { nesting: "set", block: body(["data", "type"]) }];
    const tuples = {
      nesting: "set",
      block: body(["positional_constraint", "target_string", "text_transformation"], [matched]),
    };
    const tuple = { field_to_match: [{ type: "URI" }], positional_constraint: "CONTAINS", text_transformation: "NONE" };
    expect(hashed("old_match_set", { tuples: [tuple] }, { inferred: body([], [["tuples", tuples]]) }).pairs).toEqual([
      [
        "field_to_match:{<data:;type:URI;>;};positional_constraint:CONTAINS;target_string:;text_transformation:NONE;",
        "851374829",
      ],
    ]);
  });

  test("maps, numbers and bools within a block", () => {
    const metric = { dimensions: { b: "2", a: "1" }, metric_name: "n", period: "60", stat: "Sum" };
    expect(
      hashed("aws_cloudwatch_metric_alarm", { metric_query: [{ id: "m", return_data: "true", metric: [metric] }] })
        .pairs,
    ).toEqual([
      [
        "expression:;id:m;label:;metric:(<dimensions:[a:1;b:2;];metric_name:n;namespace:;period:60;stat:Sum;unit:;>;);return_data:1;",
        "3452499506",
      ],
    ]);
  });

  test("an unknown is hashed as its source text, and marks the code", () => {
    const hook = objectValue([
      ["name", unknownValue(STRING)],
      ["lifecycle_transition", stringValue("t")],
    ]);
    const config = objectValue([["initial_lifecycle_hook", tupleValue([hook])]]);
    const { members, attributes } = hashed("aws_autoscaling_group", config, { unknownText: () => "${aws_vpc.v.id}" });
    expect(members[0].code).toBe("~639142128");
    expect(attributes.get("initial_lifecycle_hook.~639142128.name").new).toBe("${aws_vpc.v.id}");
  });

  test("a custom function merges blocks that differ only in what it ignores", () => {
    const addresses = [
      { subnet_id: "subnet-a", ip: "10.0.0.4" },
      { subnet_id: "subnet-a", ip: "10.0.0.5" },
    ];
    const { pairs, order } = hashed("aws_route53_resolver_endpoint", { ip_address: addresses });
    expect(pairs[0]).toEqual(["subnet-a-", "1499683706"]);
    expect(order).toEqual([1]);
  });

  test("of two strings that collide, the plan has the last", () => {
    const { attributes } = hashed("aws_autoscaling_group", { vpc_zone_identifier: ["plumless", "buckeroo"] });
    expect(attributes.get("vpc_zone_identifier.#").new).toBe("1");
    expect(attributes.get("vpc_zone_identifier.1306201125").new).toBe("buckeroo");
  });
});

test("HashInt hashes the decimal digits", () => {
  expect([hashCode("80"), hashCode("443")]).toEqual(["1889509032", "3638101695"]);
});

test("members are listed by their codes as text", () => {
  const { order } = hashed(
    "aws_ec2_client_vpn_endpoint",
    { dns_servers: ["10.0.0.2", "9.9.9.9", "1.0.0.1"] },
    { release: "3.55.0" },
  );
  expect(order).toEqual([1, 2, 0]);
});

test("blocks that differ only in their unknowns stay apart", () => {
  const address = () => objectValue([["subnet_id", unknownValue(STRING)]]);
  const { members } = hashed(
    "aws_route53_resolver_endpoint",
    objectValue([["ip_address", tupleValue([address(), address()])]]),
  );
  expect(members[1].code).toBe(`${members[0].code}1`);
});

test("codes from a guessed function are an assumption", () => {
  const { evidence, assumptions } = hashed("aws_mq_broker", { user: [{ username: "a", password: "b" }] });
  expect(evidence.level).toBe("assumed");
  expect(assumptions.join()).toContain("The hash codes and the order of user of aws_mq_broker are a guess");
});
