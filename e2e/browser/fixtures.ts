import { test as base, expect, type BrowserContext } from "@playwright/test";
import { encodeLink, type Link, type Scenario } from "../../src/core/light.ts";
import { appOn, type App } from "./app.ts";
import { serveSite, type Site } from "./site.ts";

export { expect };

interface Fixtures {
  site: Site;
  /** The origins that the test itself serves. */
  ownOrigins: string[];
  /** Holds a context to the rules of every test: no request to another origin, no uncaught error, no breach of the policy. */
  watch: (context: BrowserContext) => void;
  app: App;
  /** Opens the page, with what follows the site's address. */
  visit: (rest?: string) => Promise<void>;
}

export const test = base.extend<Fixtures>({
  ownOrigins: async ({ site }, provide) => provide([site.origin]),
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  site: async ({}, provide) => {
    const site = await serveSite();
    await provide(site);
    site.close();
  },
  watch: [
    async ({ context, ownOrigins }, provide) => {
      const offences: string[] = [];
      const watch = (watched: BrowserContext) => {
        watched.on("request", (request) => {
          if (!ownOrigins.includes(new URL(request.url()).origin)) offences.push(request.url());
        });
        watched.on("weberror", (error) => offences.push(String(error.error())));
        watched.on("console", (message) => {
          if (message.text().includes("Content Security Policy")) offences.push(message.text());
        });
      };
      watch(context);
      await provide(watch);
      expect(offences).toEqual([]);
    },
    { auto: true },
  ],
  app: async ({ page }, provide) => provide(appOn(page)),
  visit: async ({ page, site }, provide) =>
    provide(async (rest = "") => {
      await page.goto(site.url + rest);
    }),
});

export function linkTo(source: string | Scenario, rest: Omit<Link, "scenario"> = {}): string {
  return `#${encodeLink({ scenario: typeof source === "string" ? { files: { "main.tf": source } } : source, ...rest })}`;
}

export function output(name: string, value: string): string {
  return `output "${name}" {\n  value = ${value}\n}\n`;
}

export const VPN = `terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 3.55"
    }
  }
}

resource "aws_ec2_client_vpn_endpoint" "branch" {
  client_cidr_block      = "172.20.0.0/22"
  server_certificate_arn = "arn:aws:acm:us-east-1:111122223333:certificate/server"
  dns_servers            = ["8.8.8.8", "1.1.1.1"]

  authentication_options {
    type                       = "certificate-authentication"
    root_certificate_chain_arn = "arn:aws:acm:us-east-1:111122223333:certificate/root"
  }

  connection_log_options {
    enabled = false
  }
}
`;

export const REPORT = `Terraform v1.5.7. This comes back on every apply.

\`\`\`
  # examplepager_route.night will be updated in-place
  ~ resource "examplepager_route" "night" {
      ~ team = "PLATFORM" -> "platform"
    }
\`\`\`
`;
