import { expect, test } from "vitest";
import { applied, opened } from "../../disclose/disclose.testing.ts";
import { loader } from "../../session/simulate.testing.ts";
import { anonymise } from "./anonymise.ts";
import { minimise } from "./minimise.ts";

const project = (members) => ({
  files: {
    "main.tf": `module "zenith_billing" { # ask Dolores
  source  = "./krakatoa"
  tenants = var.zenith_tenants
}
variable "zenith_tenants" {}
`,
    "terraform.tfvars": `zenith_tenants = ${JSON.stringify(members)} /* from Wojciech */\n`,
    "krakatoa/main.tf": `variable "tenants" {}
resource "aws_sqs_queue" "Zenith" {
  count = length(var.tenants)
  name  = "zenith-\${var.tenants[count.index]}"
  tags = {
    Steward = "arn:aws:iam::987654321987:user/m.okonkwo"
    Contact = "okonkwo@zenithbank.co.za"
    Origin  = "198.18.77.5 172.29.0.0/16 vpc-0f3a9c71b2d4e5f60 東京支店"
  }
}
`,
  },
});
const PRIVATE =
  /zenith|dolores|krakatoa|wojciech|tenants|okonkwo|987654321987|198\.18|172\.29|0f3a9c|東京|lisbon|quito|steward/i;

test("no name, comment, path or string is left, in the configuration or the state", async () => {
  const scenario = await applied(project(["quito"]), project(["lisbon", "quito"]));
  const [finding] = (await opened(scenario)).explain().findings;
  const actions = async (candidate) => (await opened(candidate)).history().plan.resources.map(({ action }) => action);
  const keeps = async (candidate) => (await opened(candidate)).explain().findings[0]?.kind === finding.kind;

  const result = await anonymise(scenario, finding, keeps, loader);
  expect(JSON.stringify(result.scenario)).not.toMatch(PRIVATE);
  expect(result.kept).toEqual([]);
  expect(await actions(result.scenario)).toEqual(await actions(scenario));
});

test("a word that the finding needs stays, and is listed", async () => {
  const keeps = async (candidate) => JSON.stringify(candidate).includes("quito");
  expect((await anonymise(project(["quito"]), { kind: "", address: "", attribute: "" }, keeps, loader)).kept).toEqual([
    "quito",
  ]);
});

test("minimising may cut the mark that makes a value secret, so it starts from placeholders", async () => {
  const source = `variable "a" {\n  sensitive = true\n  default   = ["swordfish", "marlinspike"]\n}\noutput "o" {\n  value     = toset(var.a)[0]\n  sensitive = true\n}\n`;
  const scenario = { files: { "main.tf": source } };
  const [finding] = (await opened(scenario)).explain().findings;
  expect(JSON.stringify(await minimise(scenario, finding, loader))).not.toMatch(/swordfish|marlinspike/);
});
