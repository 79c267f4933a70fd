import { loader } from "../session/simulate.testing.ts";
import { answer, readReport } from "./index.ts";

export async function triaged(text, options) {
  const reading = await readReport(text, loader, options);
  const answered = await answer(reading.scenario, loader);
  const found = answered.findings.map(({ kind, address, attribute }) => `${kind} ${address} ${attribute}`.trim());
  return { ...reading, ...answered, found, titles: reading.repairs.map(({ title }) => title) };
}

export const fence = (code) => `Something is wrong here, please have a look:\n\n\`\`\`\n${code}\n\`\`\`\n`;

export const VPN = {
  providers: { aws: "3.55.0" },
  files: {
    "main.tf": `terraform {
  required_providers {
    aws = { source = "hashicorp/aws", version = "~> 3.55" }
  }
}

locals {
  unused = "x"
}

resource "aws_sqs_queue" "audit" {
  name = "audit"
}

resource "aws_ec2_client_vpn_endpoint" "acme_office" {
  description            = "Acme head office"
  client_cidr_block      = "10.64.0.0/22"
  server_certificate_arn = "arn:aws:acm:us-east-1:987654321987:certificate/server"
  dns_servers            = ["10.0.0.2", "9.9.9.9", "1.0.0.1"]

  authentication_options {
    type = "certificate-authentication"
  }

  connection_log_options {
    enabled = false
  }
}
`,
  },
};

export const REORDERED = {
  kind: "set-reorders",
  address: "aws_ec2_client_vpn_endpoint.acme_office",
  attribute: "dns_servers",
};
