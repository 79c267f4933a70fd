import { describe, expect, it } from "vitest";
import { formatType } from "../values/index.ts";
import { cutUserSchemas, readUserSchemas } from "./index.ts";
import { schemasFor } from "./schemas.testing.ts";

const record = {
  version: 2,
  block: {
    description: "Long prose.",
    attributes: {
      names: { type: ["set", "string"], required: true, description: "More prose." },
      rules: {
        nested_type: { nesting_mode: "list", attributes: { port: { type: "number", optional: true } } },
        optional: true,
      },
    },
    block_types: {
      origin: {
        nesting_mode: "set",
        min_items: 1,
        block: { attributes: { host: { type: "string", required: true } } },
      },
    },
  },
};
const legacy = { block: { attributes: { id: { type: "string", optional: true, computed: true } } } };
const dump = JSON.stringify({
  format_version: "1.0",
  provider_schemas: {
    "registry.terraform.io/example/edge": {
      provider: { block: { attributes: { token: { type: "string", optional: true } } } },
      resource_schemas: { edge_record: record, edge_zone: legacy },
    },
  },
});
const { schemas: user } = readUserSchemas(dump);

describe("a user's own schemas", () => {
  it("answer for a provider that is not harvested, and say what they lack", () => {
    const { schema, assumptions } = schemasFor([], user).lookup("edge", "1.0.0", "managed", "edge_record");
    expect(formatType(schema.block.attributes.get("names").type)).toBe("set(string)");
    expect(schema.block.attributes.get("rules")).toMatchObject({ type: { kind: "list" }, nested: { nesting: "list" } });
    expect(schema.block.blocks.get("origin")).toMatchObject({ nesting: "set", minItems: 1 });
    expect(schema).toMatchObject({ version: 2, sdk: "framework" });
    expect(assumptions[0].text).toContain("has no defaults and does not say what forces replacement");
  });

  it("give the legacy SDK away by its id", () => {
    expect(schemasFor([], user).lookup("edge", undefined, "managed", "edge_zone").schema.sdk).toBe("legacy");
  });

  it("have the provider's block", () => {
    expect([...schemasFor([], user).providerBlock("edge", undefined).attributes.keys()]).toEqual(["token"]);
  });

  it("are cut to the types in use, without descriptions", () => {
    const cut = JSON.stringify(cutUserSchemas(user, [{ provider: "edge", mode: "managed", type: "edge_record" }]));
    expect(cut).toContain("edge_record");
    expect(cut).not.toMatch(/edge_zone|prose/);
    expect(cutUserSchemas(user, [{ provider: "aws", mode: "managed", type: "aws_vpc" }])).toBeUndefined();
  });

  it("are read with a byte order mark and CRLF", () => {
    expect(readUserSchemas(`\uFEFF${dump}\r\n`).schemas).toEqual(user);
  });

  it.each([
    ["resource {}", "it is not JSON"],
    ['{"version": 4}', "provider_schemas is missing"],
    [dump.replace('"number"', '"integer"'), "attributes.port.type is missing or has another form"],
  ])("are refused with the reason: %#", (text, reason) => {
    expect(readUserSchemas(text).problem).toContain(reason);
  });
});
