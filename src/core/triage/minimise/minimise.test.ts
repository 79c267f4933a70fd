import { expect, test } from "vitest";
import { loader } from "../../session/simulate.testing.ts";
import { answer, minimise } from "../index.ts";
import { REORDERED, VPN } from "../triage.testing.ts";

test("only what the finding needs is left", async () => {
  const { scenario, linesAfter } = await minimise(VPN, REORDERED, loader);
  expect(scenario.files["main.tf"]).not.toMatch(/locals|aws_sqs_queue|description|terraform \{/);
  expect(/dns_servers += (.*)/.exec(scenario.files["main.tf"])[1].split(",")).toHaveLength(2);
  expect(linesAfter).toBe(11);
  expect((await answer(scenario, loader)).findings).toMatchObject([REORDERED]);
});

test("names and ids can be replaced", async () => {
  const { scenario } = await minimise(VPN, REORDERED, loader, { anonymise: true });
  expect(scenario.files["main.tf"]).not.toMatch(/acme|987654321987/i);
  expect((await answer(scenario, loader)).findings).toMatchObject([{ kind: "set-reorders" }]);
});

test("a very long name is replaced too", async () => {
  const name = "acme".repeat(10_000);
  const files = { "main.tf": VPN.files["main.tf"].replace("acme_office", name) };
  const step = { ...REORDERED, address: `aws_ec2_client_vpn_endpoint.${name}` };
  const { scenario } = await minimise({ ...VPN, files }, step, loader, { anonymise: true });
  expect(scenario.files["main.tf"]).toContain('resource "aws_ec2_client_vpn_endpoint" "alder"');
});

test("cancelling keeps the scenario whole", async () => {
  expect(await minimise(VPN, REORDERED, loader, { progress: () => false })).toMatchObject({
    cancelled: true,
    scenario: VPN,
  });
});
