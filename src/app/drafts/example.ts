import type { Work } from "../store/work.ts";

// The release is pinned in the text, so that a configuration pasted over it brings its own.
const MAIN = `resource "aws_ec2_client_vpn_endpoint" "office" {
  client_cidr_block      = "10.64.0.0/22"
  server_certificate_arn = "arn:aws:acm:us-east-1:111122223333:certificate/vpn"

  # The private resolver must be asked first.
  dns_servers = ["10.0.0.2", "9.9.9.9", "1.0.0.1"]

  authentication_options {
    type                = "directory-service-authentication"
    active_directory_id = "d-1234567890"
  }

  connection_log_options {
    enabled = false
  }
}

terraform {
  required_providers {
    aws = { source = "hashicorp/aws", version = "3.55.0" }
  }
}
`;

/** What a first visit opens on. */
export const EXAMPLE: Work = { scenario: { files: { "main.tf": MAIN } }, picked: [] };

export const BLANK: Work = { scenario: { files: { "main.tf": "" } }, picked: [] };
