import { describe, expect, test } from "vitest";
import { LimitExceeded } from "../base/index.ts";
import { joinLines } from "../render/index.ts";
import { ATTACKS } from "./attacks.testing.ts";
import { decodeLink, encodeLink } from "./link.ts";
import { sessionFor } from "./simulate.testing.ts";

const UNHURRIED = { timeout: 120_000 };

describe("input past a limit", UNHURRIED, () => {
  test.each(ATTACKS)("%s is refused by the limit %s", async (_name, limit, scenario) => {
    const { files, ...rest } = scenario();
    const session = await sessionFor(files, rest);
    expect(joinLines(session.plan().lines)).toBe(`Too large to simulate. ${new LimitExceeded(limit).message}\n`);
    expect(session.explain().findings).toEqual([]);
  });

  test("a compression bomb is refused before it is inflated", () => {
    const bomb = encodeLink({ scenario: { files: { "main.tf": " ".repeat(17_000_000) } } });
    expect(decodeLink(bomb).problem).toContain("16,000,000 bytes in an inflated link");
  });

  test("a plan that is too large to trace is still given with its causes, and says what was not looked for", async () => {
    const session = await sessionFor('resource "aws_instance" "a" {\ncount = 2500\nami = "a"\ninstance_type = "b"\n}');
    expect(session.plan().outcome).toBe("changes");
    expect(session.explain().assumptions.at(-1).text).toBe(
      "The plan is too large to trace, so only the causes of its changes were looked for.",
    );
    expect(session.explain().causes.map(({ kind, changes }) => [kind, changes.length])).toEqual([["added", 2500]]);
  });
});

describe("input within the limits", UNHURRIED, () => {
  test("10,000 resources are planned", async () => {
    const session = await sessionFor('resource "aws_vpc" "a" {\ncount = 10000\ntags = { Name = "v${count.index}" }\n}');
    expect(joinLines(session.plan().lines.slice(-1))).toBe("Plan: 10000 to add, 0 to change, 0 to destroy.\n");
  });

  test("one large instance among many small ones is not taken as a sign of the rest", async () => {
    const session = await sessionFor(`
      locals {
        long = format("%3900000s", "a")
      }
      resource "terraform_data" "a" {
        count = 100
        input = [local.long, "a"][min(count.index, 1)]
      }`);
    expect(session.plan().outcome).toBe("changes");
  });

  test.each(["1.15.5", "0.11.14"])("a pattern that would backtrack for ever is answered on %s", async (terraform) => {
    const value = `"\${length(replace("${"a".repeat(10_000)}b", "/^(a+)+$/", ""))}"`;
    const session = await sessionFor(`output "x" {\nvalue = ${value}\n}`, { terraform });
    expect(session.apply().state).toContain("10001");
  });
});

describe.each(["1.15.5", "0.12.31", "0.11.14"])("on Terraform %s", (terraform) => {
  const filesWith = (name) => ({
    [name]: "text",
    [`${name}.tf`]: `
      variable "${name}" {}
      locals {
        ${name} = {
          ${name} = "\${var.${name}}"
        }
      }
      module "${name}" {
        source = "./m/${name}"
        ${name} = "\${lookup(local.${name}, "${name}")}"
      }
      resource "aws_vpc" "${name}" {
        cidr_block = "10.0.0.0/16"
        tags = {
          ${name} = "\${module.${name}.${name}}-\${file("${name}")}"
        }
      }
      output "${name}" {
        value = "\${aws_vpc.${name}.tags}"
      }`,
    [`m/${name}/main.tf`]: `variable "${name}" {}\noutput "${name}" {\nvalue = "\${var.${name}}"\n}`,
  });

  /** The plan, and the plan after its apply, through a link. Alignment and order depend on the name. */
  async function plansWith(name) {
    const scenario = { files: filesWith(name), variables: { [name]: "given" }, terraform };
    const { files, ...rest } = decodeLink(encodeLink({ scenario })).link.scenario;
    const session = await sessionFor(files, rest);
    expect(session.explain().findings).toEqual([]);
    const text = joinLines([...session.plan().lines, ...session.nextPlan().lines]);
    return text.replaceAll(name, "NAME").replaceAll(/ +/g, " ");
  }

  test.each(["__proto__", "constructor", "toString"])("%s is a name like any other", async (name) => {
    const plans = await plansWith(name);
    expect(plans).toContain('"given-text"');
    expect(plans).toBe(await plansWith("ordinary"));
  });
});
