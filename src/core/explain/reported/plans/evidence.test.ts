import { describe, expect, test } from "vitest";
import { triaged } from "../../../triage/triage.testing.ts";
import { causesOf, cut, IMPORTED, RECURS, REPLACE, UPDATE, whole } from "./reports.testing.ts";

const CREATE = '  # acme_disk.a will be created\n  + resource "acme_disk" "a" {';
const FORCED = whole(REPLACE, '~ zone = "north" -> (known after apply) # forces replacement');
const firstOf = async (text) => (await triaged(text)).findings[0];

test.each([
  ["a copy of the live object", RECURS, "~ spec_live = (sensitive value)", "spec_live", "liveChanged liveRewritten"],
  ["a hash for a text", RECURS, `~ body = "a b" -> "${"ab12".repeat(10)}"`, "body", "hashed ownForm"],
  ["a release that worked", "It works in 2.3.1. Why this?", "~ fast = false -> true", "fast", "newDefault notRead"],
  [
    "hashes of two forms",
    RECURS,
    '~ zip_hash = "q83vEjRWeJA=" -> "abcdef1234567890"',
    "zip_hash",
    "otherDigest rebuilt",
  ],
  [
    "the hash of nothing",
    RECURS,
    '~ zip_hash = "1234abcd" -> "d41d8cd98f00b204e9800998ecf8427e"',
    "zip_hash",
    "emptyDigest",
  ],
  [
    "drift that goes unseen",
    "# Manual changes are not detected",
    '~ tier = "a1" -> "b2"',
    "tier",
    "notRefreshed outside",
  ],
  ["a secret that is printed", "# The plan leaks the token", '+ token = "t0"', "token", "schemaUnmarked markLost"],
  [
    "a value that is hidden",
    "# A note is shown as sensitive",
    "~ note = (sensitive value)",
    "note",
    "schemaMarks markInherited",
  ],
  [
    "a mask, whatever the title says",
    "# The token is in plain text",
    '~ token = "****" -> "t0"',
    "token",
    "masked hiddenAfterwards",
  ],
  [
    "drift that is ignored",
    "# Noisy drift checks\nI have ignore_changes, and run plan -refresh-only.",
    "~ size = 3 -> 0",
    "size",
    "onlyRefreshed",
  ],
  ["hashes of one form", RECURS, '~ zip_hash = "1234abcd" -> "abcd1234"', "zip_hash", "rebuilt otherDigest"],
  [
    "a removal that has no effect",
    "# Nulls are not applied",
    '- tier = "a1" -> null',
    "tier",
    "notCleared serviceFills",
  ],
  ["a switch is no such copy", RECURS, "~ go_live = false -> true", "go_live", "notRead notKept"],
  ["an issue that tells of no edit", "# Odd plan", '~ tier = "a1" -> "b2"', "tier", "ownForm notKept"],
  ["a question that tells of none", "Why this?", '~ tier = "a1" -> "b2"', "tier", "edited ownForm"],
  ["an import that no apply mends", `# Import\n${RECURS}`, '+ tier = "a1"', "tier", "notImported notRead"],
  ["a module's upgrade", "# Upgrading the module to 4.0", '~ tier = "a1" -> "b2"', "tier", "moduleChanged newDefault"],
])("%s", async (_, words, line, name, causes) => {
  expect(await causesOf(words + whole(UPDATE, line), name)).toBe(causes);
});

test("ids in a list whose name does not speak of ids", async () => {
  const plan = whole(REPLACE, "~ pools = [ # forces replacement", '    + "pool-0a1b2c3d",', "  ]");
  expect(await causesOf(RECURS + plan, "pools")).toBe("otherArgument notRead");
});

test.each([
  [`${RECURS} The module has \`zone = data.acme_site.s.zone\`.`, "readLater"],
  [`${RECURS} The module has \`zone = acme_site.s.zone\`.`, "sourceChanges recomputed"],
  ["# The module upgrade to 5.x recreates disks", "sourceReaddressed readLater"],
])("where an unknown value comes from: %s", async (words, causes) => {
  expect(await causesOf(words + FORCED, "zone")).toBe(causes);
});

test("values that turn unknown, under a title that blames another argument", async () => {
  const plan = whole(UPDATE, '~ host = "a" -> (known after apply)', "~ port = 1 -> (known after apply)");
  expect(await causesOf(`# acme_disk.peers gives a diff\n${RECURS}${plan}`, "peers")).toBe(
    "notAsConfigured nullOrEmpty",
  );
});

describe("why a read is put off", () => {
  const read = (prefix = "") =>
    whole(
      `  # ${prefix}data.acme_disk.d will be read during apply\n <= data "acme_disk" "d" {`,
      '~ id = "disk-7" -> (known after apply)',
      'name = "boot"',
    );
  const block = (line) => `\n\n\`\`\`\ndata "acme_disk" "d" {\n  ${line}\n}\n\`\`\``;

  test.each([
    [block("depends_on = [acme_pool.p]") + read(), "depends_on names acme_pool.p"],
    [block("name = acme_pool.p[each.key].name") + read(), "puts off the read for every key"],
    [block('name = "boot"') + read("module.m."), "the call of module.m, or of a module around it, most likely"],
    [whole(UPDATE, 'name = "boot"', "~ size = 1 -> 2") + read(), "most likely depends on acme_disk.a"],
  ])("%s", async (text, reason) => {
    const { findings } = await triaged(`# The data source is read late${text}`);
    expect(findings.filter(({ kind }) => kind === "deferred-read")).toMatchObject([
      { summary: expect.stringContaining(reason) },
    ]);
  });
});

describe("Terraform's note on the refresh", () => {
  test("an object that is gone", async () => {
    const note = cut('  # acme_disk.a has been deleted\n  - resource "acme_disk" "a" {', "- size = 1 -> null");
    expect((await firstOf(`What is this?${note}`)).title).toBe("The refresh does not find acme_disk.a");
  });

  test("a value that is issued anew for each read", async () => {
    const note = whole('  # acme_disk.a has changed\n  ~ resource "acme_disk" "a" {', '~ expires = "soon" -> "later"');
    expect((await firstOf(RECURS + note)).summary).toContain("a new expires each time that it is read");
  });
});

test.each([
  ["in the note on a refresh", '  # acme_disk.a has changed\n  ~ resource "acme_disk" "a" {', "~ "],
  ["in lines that have lost their signs", 'resource "acme_disk" "a" {', ""],
])("white space in JSON %s", async (_, heading, sign) => {
  const plan = cut(heading, `${sign}rules = jsonencode( # whitespace changes`, "      {");
  expect((await firstOf(RECURS + plan)).title).toContain("the layout of its JSON");
});

test("the next plan after an element is taken out of the list behind count", async () => {
  const words = "I apply, and then remove a name from the list. The next plan has this.";
  const plan = whole(REPLACE.replace(".a ", ".a[1] "), '~ tier = "b" -> "c" # forces replacement');
  expect(await causesOf(words + plan, "tier")).toBe("shifted forcesNew");
  expect((await firstOf(words + plan)).summary).not.toContain("no edit");
});

describe("a destroy with no reason printed", () => {
  test("in a report about a destroy, it is not put down to the configuration alone", async () => {
    const plan = cut('  # acme_disk.a[1] will be destroyed\n  - resource "acme_disk" "a" {', "- size = 1 -> null");
    expect(await causesOf(`# Unable to destroy disks${plan}`, "it")).toBe("destroyAsked blockGone");
    expect((await firstOf(`# Why does it go?${plan}`)).kind).toBe("removed");
  });

  test("in 0.11, beside a create of the same type", async () => {
    const plan = '\n\n- acme_disk.old\n\n+ acme_disk.new\n    size: "1"\n';
    expect(await causesOf(`# My disk was lost${plan}`, "it")).toBe("movedAddress blockGone");
  });

  test("its last lines alone are no update", async () => {
    const tail = cut("```", '- id = "1" -> null', "- size = 1 -> null", '- tier = "a" -> null');
    expect((await triaged(RECURS + tail)).findings).toEqual([]);
  });
});

test("an apply of 0.11 with no plan beside it", async () => {
  const { found } = await triaged(`${RECURS}\n\nacme_disk.a: Modifying... (ID: 1)\n  tier: "Gold" => "gold"\n`);
  expect(found).toEqual(["value-rewritten acme_disk.a tier"]);
});

test("a copy of the live object that only the title names", async () => {
  expect(await causesOf(`# Drift in spec_live${cut(UPDATE, 'id = "1"')}`, "spec_live")).toBe(
    "liveChanged liveRewritten",
  );
});

describe("sets", () => {
  const port = (sign, number) => [
    `${sign} port {`,
    `    ${sign} name = "web"`,
    `    ${sign} number = ${number}`,
    "  }",
  ];

  test("a complaint about the elements that were not edited", async () => {
    const plan = whole(UPDATE, ...port("-", 80), ...port("+", 81));
    expect(await causesOf(`# Untouched ports show in the plan${plan}`, "number")).toBe("untouched edited");
  });

  test("what the plan is said to do is not an edit", async () => {
    const words = `${RECURS} It removes each port and adds it back, with the port values changing to null.`;
    expect(await causesOf(words + cut(UPDATE, ...port("-", 80).slice(0, 2)), "port")).toBe("readded notConfigured");
  });

  test("an entry that is switched off is the service's own", async () => {
    const plan = cut(UPDATE, "- audit {", '    - kind = "x" -> null', "    - enabled = false -> null");
    expect(await causesOf(RECURS + plan, "audit")).toBe("notConfigured readded");
  });

  test.each([['    - name = "web"'], ['    - name = "web"\n          - zone = "no']])(
    "no cause says that a field is set which lies past the end: %s",
    async (end) => {
      const plan = cut(UPDATE, "+ port {", '    + name = "web"', '    + zone = "north"', "  }", "- port {", end);
      const { causes } = await triaged(`Here is my plan.${plan}`);
      expect(causes).toHaveLength(1);
      expect(causes[0].title + causes[0].summary).not.toContain("zone");
    },
  );
});

describe("lines that show little", () => {
  test.each([
    ["# It is replaced after an import", "notImported mismatched"],
    ["# The order of the blocks matters", "reordered edited"],
  ])("only a first plan, under the title %s", async (title, causes) => {
    expect(await causesOf(title + cut(CREATE, "+ size = 1"), "an argument")).toBe(causes);
  });

  test("a block of which the code has several is compared by position", async () => {
    const code = '\n\nresource "acme_disk" "a" {\n  part {\n  }\n  part {\n  }\n}';
    expect(await causesOf(`# A strange plan${code}${cut(UPDATE, "~ part {", "    size = 1")}`, "it")).toContain(
      "reordered",
    );
  });

  test("an update in which all is hidden", async () => {
    expect(await causesOf(RECURS + whole(UPDATE, "# (3 unchanged attributes hidden)"), "it")).toBe(
      "markOnly nullOrEmpty",
    );
  });

  test("the end of a block whose start is missing", async () => {
    const tail = '\n\n```\n        - label = ""\n      } -> null\n    id = "1"\n  }';
    const { found } = await triaged(IMPORTED + tail + whole(UPDATE, '+ tier = "gold"'));
    expect(found).toEqual(["lost-on-apply acme_disk.a tier"]);
  });

  test("objects of several providers, created again and printed as a JSON list of lines", async () => {
    const lines = [CREATE, CREATE.replaceAll("acme", "zeta")].map((each) => whole(each, "+ size = 1")).join("");
    const text = `# It recreates all with no changes\n${JSON.stringify(lines.split("\n"), null, 4)}`;
    expect(await causesOf(text, "it")).toBe("otherState deleted");
  });

  test.each([
    [" ~   └─ acme-cloud:store:Disk  a  update  [diff: ~tierName]", "tier_name", "notAsConfigured notKept"],
    [" ~   │  ├─ acme:store:Disk  a  updated (2s)  [diff: +tier]", "tier", "notRead notKept"],
    [" +-  └─ acme:store:Disk  a  replace  [diff: -tier]", "tier", "serviceFills otherOwner"],
  ])("a row of Pulumi's table: %s", async (row, name, causes) => {
    expect(await causesOf(`${RECURS}\n\n${row}\n`, name)).toBe(causes);
  });
});

test("a plan that shows what forces a replacement leads one that is cut off before it", async () => {
  const shown = whole(REPLACE, '~ zone = "north" -> "south" # forces replacement');
  const later = `\n\nTerraform will perform the following actions:${cut(REPLACE, '~ id = "1" -> (known after apply)')}`;
  const { findings } = await triaged(`${RECURS}${shown}\nPlan: 1 to add, 0 to change, 1 to destroy.${later}`);
  expect(findings.map(({ attribute }) => attribute)).toEqual(["zone"]);
});

test("a data source without its sign is a read, and one with no unknown was read", async () => {
  const plan = '\n\ndata "acme_zone" "a" {\n  ~ id = "2021-01-01 10:00:00" -> "2021-01-01 10:05:00"\n}\n';
  expect((await firstOf(RECURS + plan)).title).toBe("data.acme_zone.a returns another id than it did before");
});

test("a set in the layout of 0.11 answers a complaint about order", async () => {
  const plan = '\n\n  + acme_disk.a\n      zones.#: "2"\n      zones.1234567: "b"\n      zones.7654321: "a"\n';
  expect(await causesOf(`# Sorting has no effect\nzones = sort(var.zones)${plan}`, "zones")).toBe("unordered");
});

test("a secret that a create prints is named, and not repeated", async () => {
  const { title, summary } = await firstOf(`# Hide the secret${whole(CREATE, '+ name = "a"', '+ token = "t0p"')}`);
  expect(title).toBe("token of acme_disk.a is printed in the clear");
  expect(summary).not.toContain("t0p");
});

test("what a simulation finds in a plan does not answer a failure whose error is left out", async () => {
  const code = '\n```hcl\nresource "acme_disk" "a" {\n  note = timestamp()\n}\n```';
  const { findings, aside } = await triaged(`# Creating a disk fails${code}${cut(CREATE, "+ size = 1")}`);
  expect([findings, aside.map(({ kind }) => kind)]).toEqual([[], ["always-changes"]]);
});
