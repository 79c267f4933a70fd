import { describe, expect, test } from "vitest";
import { triaged } from "../../../triage/triage.testing.ts";
import { EXPLANATIONS } from "./explanations/index.ts";
import { BY_HAND, causesOf, cut, IMPORTED, RECURS, REPLACE, UPDATE, UPGRADED, whole } from "./reports.testing.ts";

test.each([
  [RECURS, '+ tier = "gold"', "notRead notKept"],
  [IMPORTED, '+ tier = "gold"', "notImported mismatched"],
  [UPGRADED, '+ tier = "gold"', "newDefault notRead"],
  [BY_HAND, '+ tier = "gold"', "outside edited"],
  [RECURS, '- tier = "gold" -> null', "serviceFills otherOwner"],
  [UPGRADED, '- tier = "gold" -> null', "serviceFills newlyRead"],
  [RECURS, '~ tier = "gold" -> "fast"', "ownForm notKept"],
  [RECURS, "~ tier = true -> false", "otherDefault zeroNotSent"],
  [RECURS, '~ tier = "2024-05-02T10:00:00Z" -> "2024-01-01T00:00:00Z"', "notKept serviceChanges"],
  [RECURS, '~ tier = "2024-01-01T00:00:00Z" -> "2024-05-02T10:00:00Z"', "generated ownForm"],
  [RECURS, "+ tier = (known after apply)", "neverSaved unseen"],
  [RECURS, "~ tier = false -> (known after apply)", "recomputed unseen"],
  [IMPORTED, '~ tier = "gold" -> (known after apply)', "recomputed unseenImport"],
  [RECURS, '~ tier = "repo/app:v9" -> "repo/app:v7"', "otherOwner notKept"],
  [RECURS, `~ tier = "${"ab12".repeat(10)}" -> "gold"`, "masked ownForm"],
  [RECURS, "- tier {}", "emptyBlock serviceFills"],
])("%s %s", async (words, line, causes) => {
  expect(await causesOf(words + whole(UPDATE, line), "tier")).toBe(causes);
});

test("two causes come with what tells them apart", async () => {
  const [{ summary }] = (await triaged(RECURS + whole(UPDATE, '+ tier = "gold"'))).findings;
  expect(summary).toContain(`It is the first if ${EXPLANATIONS.notRead.sign}.`);
});

test("an edit that the reporter tells of is the one cause of its replacement", async () => {
  const plan = whole(REPLACE, '~ tier = "gold" -> "fast" # forces replacement');
  expect(await causesOf(`When I change the tier, it wants to replace the disk.${plan}`, "tier")).toBe("forcesNew");
});

test("a question about importing is no import", async () => {
  const text = `# It wants this\nShould I import it?${whole(UPDATE, '+ tier = "gold"')}`;
  expect(await causesOf(text, "tier")).toBe("notRead notKept");
});

describe("text that breaks off", () => {
  test("nothing that is shown explains a replacement that it does not force", async () => {
    const plan = cut(REPLACE, '~ id = "1" -> (known after apply)', "~ password = (sensitive value)");
    const [{ title }] = (await triaged(RECURS + plan)).findings;
    expect(title).toBe("The lines do not show what forces the replacement of acme_disk.a");
  });

  test("the title may name the argument that forces it", async () => {
    const text = `# Disks: tier forces replacement\n${RECURS}${cut(REPLACE, '~ id = "1" -> (known after apply)')}`;
    expect(await causesOf(text, "tier")).toBe("notAsConfigured serviceFills");
  });

  test.each([
    [RECURS, "an argument", "notAsConfigured serviceFills"],
    [IMPORTED, "an argument", "notImported mismatched"],
    [`${UPGRADED} It is replaced over boot_mode.`, "boot_mode", "newDefault readAnew"],
    [`${RECURS} It has an autoscaler.`, "an argument", "scaled notAsConfigured"],
  ])("without the line that matters, the words choose two causes: %s", async (words, name, causes) => {
    for (const heading of [UPDATE, REPLACE])
      expect(await causesOf(words + cut(heading, 'id = "1"'), name)).toBe(causes);
  });

  test("a token is not taken for an argument's name", async () => {
    const text = `${RECURS} It is replaced with tok_9f8e7d6c5b4a39281706f5e4.${cut(REPLACE, 'id = "1"')}`;
    expect((await triaged(text)).findings[0].summary).not.toContain("tok_");
  });

  test("a document of which all is removed may be turning unknown", async () => {
    const plan = cut(UPDATE, "~ policy = jsonencode(", "      {", '        - effect = "allow"');
    expect(await causesOf(RECURS + plan, "policy")).toBe("waits ownForm");
  });

  test("a removed block may come back further down, or be the service's own", async () => {
    const plan = cut(UPDATE, "- rule {", "    - port = 80 -> null");
    expect(await causesOf(RECURS + plan, "rule")).toBe("readded notConfigured");
  });

  test("a read that is put off is not put down to depends_on alone", async () => {
    const read = '  # data.acme_pool.p will be read during apply\n <= data "acme_pool" "p" {';
    const [{ summary }] = (await triaged(RECURS + cut(read, "+ id = (known after apply)"))).findings;
    expect(summary).toContain("refers to a resource that is being made or updated, or");
  });
});

test("a read whose result is known was not put off", async () => {
  const read = '  # data.acme_pool.p will be read during apply\n <= data "acme_pool" "p" {';
  const { found } = await triaged(RECURS + whole(read, '~ token = "abc" -> "def"'));
  expect(found).toEqual(["always-changes data.acme_pool.p token"]);
});

test("set elements that are printed alike", async () => {
  const plan = whole(UPDATE, "- user {", '    - name = "xxx" -> null', "  }", "+ user {", '    + name = "xxx"', "  }");
  expect(await causesOf(RECURS + plan, "user")).toBe("nullOrEmpty redacted");
});

test("an imported object that is created", async () => {
  const create = '  # acme_disk.a will be created\n  + resource "acme_disk" "a" {';
  expect(await causesOf(`# Create after import${whole(create, '+ tier = "gold"')}`, "it")).toBe(
    "otherAddress notFound",
  );
});

test.each([
  ["a bar before each line", (text) => text.replaceAll(/^(?=.)/gm, "  | ")],
  ["the line in bold", (text) => text.replace(/\+ tier.*/, "**$&**")],
])("%s", async (_, wrapped) => {
  const { found } = await triaged(RECURS + wrapped(whole(UPDATE, '+ tier = "gold"')));
  expect(found).toEqual(["lost-on-apply acme_disk.a tier"]);
});

test("a lone line of 0.11, whose name is no provider's", async () => {
  const { findings, scenario } = await triaged(`${RECURS}\n\nadmin_username: "Root" => "root" (forces new resource)\n`);
  expect(findings[0]).toMatchObject({ kind: "value-rewritten", attribute: "admin_username" });
  expect(scenario.providers ?? {}).toEqual({});
});

test.each([
  ["with no arrow", 'On every run the plan has:\n\n```\n- tier = "gold"\n```\n', "server-default"],
  ["in a sentence", `${RECURS} It says "tier = 1 -> 2".${cut(UPDATE, 'id = "1"')}`, "lost-on-apply"],
  ["cut off in its comment", `${RECURS}\n\n  + tier { # forces rep`, "set-element-replaced"],
  ["of 0.11 in single quotes", `${RECURS}\n\n~ acme_disk.a\n  tier: 'Gold' => 'gold'\n`, "value-rewritten"],
  ["of 0.11 that is wrapped", `${RECURS}\n\n~ acme_disk.a\n  tier: "Gold" => "go\nld"\n`, "value-rewritten"],
])("a line %s", async (_, text, kind) => {
  expect((await triaged(text)).findings[0]).toMatchObject({ kind, attribute: "tier" });
});

test("a line of 0.11 that breaks off does not give its old value for the new", async () => {
  const [{ title }] = (await triaged(`${RECURS}\n\n~ acme_disk.a\n  tier: "gold" => "fa`)).findings;
  expect(title).toBe("The lines do not show what changes in acme_disk.a");
});

test("after an upgrade, a create or a destroy is put down to a new address", async () => {
  const create = whole('  # acme_disk.a will be created\n  + resource "acme_disk" "a" {', '+ tier = "gold"');
  expect(await causesOf(`# Disks are recreated\n${UPGRADED}${create}`, "it")).toBe("readdressed notFound");
  const destroy = whole('  # acme_disk.a will be destroyed\n  - resource "acme_disk" "a" {', '- tier = "gold" -> null');
  expect((await triaged(UPGRADED + destroy)).findings[0].summary).toContain("without a moved block");
});

test("a diff of the configuration is no plan", async () => {
  expect((await triaged('The plan is wrong after this:\n\n```diff\n- tier = "gold"\n```\n')).findings).toEqual([]);
});

test("an empty string in a list of 0.11", async () => {
  const plan = '\n\n~ acme_disk.a\n  users.#: "0" => "1"\n  users.0: "" => ""\n';
  expect(await causesOf(RECURS + plan, "users")).toBe("emptyElement notRead");
});

test("a complaint without a state is not told that everything is new", async () => {
  const { causes } = await triaged(`${RECURS}\n\n\`\`\`\nresource "terraform_data" "a" {}\n\`\`\`\n`);
  expect(causes).toEqual([]);
});

test("an attribute's name is no provider's", async () => {
  const { scenario } = await triaged(`We upgraded the provider to 0.13.\n\n~ kubernetes_version = "1" -> "2"\n`);
  expect(scenario.providers ?? {}).toEqual({});
});

test("long lines and long reports take no long time", async () => {
  const start = performance.now();
  for (const word of ["since ", "every ", "I changed ", "a_b", "| ", "? ", "Affected Resource\n"])
    await triaged(
      `# ${word.repeat(5000)}\n${`${word.repeat(300)}\n`.repeat(30)}${cut(UPDATE, "- rule {", "    - port = 80 -> null")}`,
    );
  expect(performance.now() - start).toBeLessThan(20_000);
}, 60_000);

describe("the warning that a sensitive mark comes or goes", () => {
  const GAINS = "Warning: this attribute value will be marked as sensitive and will not";
  const LOSES = "Warning: this attribute value will no longer be marked as sensitive";
  const LINE = "~ pin = (sensitive value)";
  const SAME = [
    [`# ${GAINS}`, "# display in UI output after applying this change. The value is unchanged."],
    [`# ${LOSES}`, "# after applying this change. The value is unchanged."],
    [`# ${GAINS}`, "# display in UI output after applying this change. The value is", "unchanged."],
    [GAINS, "display in UI output after applying this change. The value is unchanged."],
    ["# display in UI output after applying this change. The value is unchanged."],
  ];

  test.each(SAME.flatMap((lines) => [[whole(UPDATE, ...lines, LINE)], [cut("```", ...lines, LINE)]]))(
    "an unchanged value is told as one: %s",
    async (plan) => {
      expect((await triaged(RECURS + plan)).findings[0].summary).toContain("keeps its value");
    },
  );

  test("Terraform 0.14 does not say whether the value changes", async () => {
    const warning = [`# ${GAINS.slice(0, -4)}`, "# not display in UI output after applying this change"];
    const text = `Why is this shown?${whole(UPDATE, ...warning, "~ pin = (sensitive)")}`;
    expect((await triaged(text)).findings[0].title).toBe("pin of acme_disk.a gains the sensitive mark");
    expect(await causesOf(text, "pin")).toBe("markOnly edited");
  });
});

test.each([
  ["# A new tier does not recreate the disk", "notForced"],
  ["# The disk must be replaced", "ownForm notKept"],
  ["# It should update instead of replacing", "ownForm notKept"],
])("an update under the title %s", async (title, causes) => {
  expect(await causesOf(title + whole(UPDATE, '~ tier = "gold" -> "fast"'), "tier")).toBe(causes);
});

test("an attribute whose line breaks off is still named", async () => {
  const text = RECURS + cut(UPDATE, '~ tier = "go');
  expect(await causesOf(text, "tier")).toBe("notAsConfigured notKept");
});

test("a replacement that the report puts down to an argument which its code does not set", async () => {
  const words = '# Resizing\nIt is replaced because its zone changed.\n\nresource "acme_disk" "a" {\n  size = 2\n}';
  expect(await causesOf(words + cut(REPLACE, "~ size = 1 -> 2"), "zone")).toBe("recomputed serviceFills");
});

test("a file that is made again on another machine", async () => {
  const plan = whole('  # acme_file.a will be created\n  + resource "acme_file" "a" {', "+ id = (known after apply)");
  expect(await causesOf(`# It is recreated on a different machine${plan}`, "it")).toBe("deleted notFound");
});
