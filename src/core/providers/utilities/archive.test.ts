import { expect, test } from "vitest";
import { joinLines } from "../../render/index.ts";
import { sessionFor } from "../../session/simulate.testing.ts";

const main = (type) => `
  data "archive_file" "code" {
    type        = "${type}"
    source_dir  = "src"
    output_path = "code.zip"
  }
  resource "terraform_data" "function" { triggers_replace = data.archive_file.code.output_base64sha256 }`;

async function planAfter(files, change) {
  const { state } = (await sessionFor(files)).apply();
  const plan = (await sessionFor({ ...files, "terraform.tfstate": state, ...change })).plan();
  return { text: joinLines(plan.lines), assumptions: plan.assumptions.map(({ text }) => text).join() };
}

test.each(["zip", "tar.gz"])("the checksums of a %s follow the files in it", async (type) => {
  const files = { "main.tf": main(type), "src/main.py": "print(1)\n" };
  expect((await planAfter(files, {})).text).toContain("No changes");
  expect((await planAfter(files, { "src/main.py": "print(2)\n" })).text).toContain("must be replaced");
  expect((await planAfter(files, { "src/more.py": "" })).text).toContain("must be replaced");
});

test("files of another usual mode are recognised by the checksum in the state", async () => {
  const withMode = main("zip").replace("output_path", 'output_file_mode = "0664"\n output_path');
  const { text, assumptions } = await planAfter({ "main.tf": withMode, "src/main.py": "" }, { "main.tf": main("zip") });
  expect(text).toContain("No changes");
  expect(assumptions).not.toContain("mode");
});

test("without the files, the plan says that it cannot see a change to them", async () => {
  expect((await planAfter({ "main.tf": main("zip") }, {})).assumptions).toContain("a change to them goes unseen");
});
