import { describe, expect, test } from "vitest";
import { triaged } from "../../../triage/triage.testing.ts";
import { causesOf, cut, RECURS, REPLACE, UPDATE, whole } from "./reports.testing.ts";

// Lines that another situation prints too are not stated as proof of one.

const firstOf = async (text) => (await triaged(text)).findings[0];
const heading = (address, verb, sign) => `  # acme_disk.${address} ${verb}\n  ${sign} resource "acme_disk" "a" {`;
const STAMP = '~ last_modified = "noon" -> (known after apply)';

describe("an object that the refresh does not find", () => {
  const note = whole(heading("a", "has been deleted", "-"), "- size = 1 -> null");

  test.each([
    ["What is this?", "Either it was deleted outside Terraform after the last apply, or it exists"],
    [RECURS, "Either it exists and the provider's read misses it"],
  ])("%s", async (words, causes) => {
    expect((await firstOf(words + note)).summary).toContain(causes);
  });

  test("with the create that follows", async () => {
    const create = whole(heading("a", "will be created", "+"), "+ size = 1");
    const text = `Here is the run.${note}\nTerraform will perform the following actions:${create}`;
    expect((await firstOf(text)).title).toBe("The refresh does not find acme_disk.a");
  });
});

describe("a line that has lost its values is still a difference", () => {
  test.each([
    ["after its arrow", ['~ zip_hash = "abc1" ->']],
    ["in its new value", ['~ zip_hash = "abc1" -> "ab']],
    ["by redaction", ['~ zip_hash = "xxx" -> "xxx"']],
    ["in a heredoc", ["~ zip_hash = <<-EOT", "      one", "      ...", "  EOT"]],
  ])("%s", async (_, lines) => {
    const text = RECURS + cut(UPDATE, STAMP, "- labels = {} -> null", ...lines);
    expect((await firstOf(text)).title).toBe("zip_hash of acme_disk.a changes, and the text does not show how");
    expect(await causesOf(text, "zip_hash")).toBe("rebuilt otherDigest");
  });
});

describe("lines that are missing", () => {
  test.each([
    [whole(UPDATE, STAMP), "The lines show no other difference."],
    [whole(UPDATE, "...", STAMP), "Lines are missing, and those that are there show no other"],
    [cut(UPDATE, STAMP), "Lines are missing, and those that are there show no other"],
    [cut(UPDATE, "- labels = {} -> null"), "or the real difference is in the lines that are missing"],
    [whole(UPDATE, 'id = "1"', "..."), "Lines are left out"],
  ])("%s", async (plan, words) => {
    expect((await firstOf(RECURS + plan)).summary).toContain(words);
  });

  test("are not attributes that Terraform hides as unchanged", async () => {
    const plan = (rest) => RECURS + whole(REPLACE, '~ id = "1" -> (known after apply)', rest);
    expect((await firstOf(plan("# (4 unchanged attributes hidden)"))).summary).toContain("hidden as unchanged");
    expect((await firstOf(plan("..."))).summary).not.toContain("hidden as unchanged");
  });

  test("do not turn an insertion into a removal", async () => {
    const moves = [
      [0, '"ant" -> "new"'],
      [1, '"bee" -> "ant"'],
    ].map(([index, move]) => whole(heading(`a[${index}]`, "will be updated in-place", "~"), `~ name = ${move}`));
    expect((await firstOf(`Why?${moves.join("")}`)).summary).toContain('An element with "new" is put into');
  });

  test("leave a rename open", async () => {
    const old = whole(heading("a", "will be destroyed", "-"), "- size = 1 -> null");
    const fresh = cut(heading("b", "will be created", "+"), "+ size = 1");
    expect((await firstOf(`Why?${old}${fresh}`)).title).toBe("acme_disk.a seems to have become acme_disk.b");
  });
});

test("a destroy with no reason may be a destroy run", async () => {
  const { title, summary } = await firstOf(
    `Why?${whole(heading("a", "will be destroyed", "-"), "- size = 1 -> null")}`,
  );
  expect(title).toBe("The plan destroys acme_disk.a, and prints no reason");
  expect(summary).toContain("or the run is a destroy");
});

test("a mask may be the reporter's or a log's", async () => {
  expect(await causesOf(`Why?${whole(UPDATE, '~ login = "***" -> "ada"')}`, "login")).toBe("masked hiddenAfterwards");
});

test("an edit that only the words tell of is likely, and no more", async () => {
  const plan = whole(REPLACE, '~ zone = "north" -> "south" # forces replacement');
  expect((await firstOf(`I changed the zone. Why this?${plan}`)).summary).toContain(
    "The likely cause is that zone was",
  );
});

test("a layout of JSON that does not force a replacement is not its cause", async () => {
  const plan = whole(
    REPLACE,
    "~ rules = jsonencode( # whitespace changes",
    "      {}",
    "  )",
    '~ zone = "north" -> (known after apply) # forces replacement',
  );
  expect((await triaged(RECURS + plan)).found).toEqual(["turns-unknown acme_disk.a zone"]);
});

test("an argument that only the later version of the code has was added", async () => {
  const code = (line) => `\n\n\`\`\`\nresource "acme_disk" "a" {\n  size = 1\n${line}}\n\`\`\``;
  const report = `# New sync_marks recreate a disk${code("")}${code('  sync_marks = "one"\n')}`;
  for (const plan of [cut(REPLACE, "size = 1"), whole(REPLACE, '+ sync_marks = "one" # forces replacement')])
    expect(await causesOf(report + plan, "sync_marks")).toBe("forcesNew notRead");
});

test.each([
  ["disk-4f9c1", "randomSuffix recomputed"],
  ["disk-west1", "recomputed waits"],
])("the name %s turns unknown on every plan", async (name, causes) => {
  const plan = whole(REPLACE, `~ name = "${name}" -> (known after apply) # forces replacement`);
  expect(await causesOf(RECURS + plan, "name")).toBe(causes);
});

test("a counter in a document does not lead, and a long path is given once", async () => {
  const key = "queues.messaging.example.com/v2/northern-region/orders";
  const entry = [`~ "${key}" = jsonencode(`, "~ {", "~ generation = 1 -> 2", '~ mode = "a" -> "b"', "}", ")"];
  const { title, summary } = await firstOf(RECURS + whole(UPDATE, "~ objects = {", ...entry, "}"));
  expect(title).toMatch(/^mode in objects/);
  expect(summary.split("northern-region")).toHaveLength(2);
});
