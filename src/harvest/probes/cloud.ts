import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Body } from "../plugin/data.ts";

const ID = "00000000-0000-4000-8000-00000000000";

/**
 * What keeps each provider offline. Arguments that a release lacks are left out. Every value that could find its way
 * into a plan is one that no provider would choose itself, so it is recognised there and never taken for a default.
 */
export function providerSettings(provider: string, cloud: string): Body {
  const settings: Record<string, Body> = {
    aws: {
      region: "eu-west-3",
      access_key: "probe",
      secret_key: "probe",
      max_retries: 1,
      default_tags: [{ tags: { "probe-tag": "probe-value" } }],
      skip_credentials_validation: true,
      skip_get_ec2_platforms: true,
      skip_region_validation: true,
      skip_requesting_account_id: true,
    },
    google: {
      access_token: "probe",
      project: "probe-project",
      region: "europe-west9",
      zone: "europe-west9-b",
      default_labels: { "probe-label": "probe-value" },
    },
    azurerm: {
      features: [{}],
      subscription_id: `${ID}1`,
      tenant_id: `${ID}2`,
      client_id: `${ID}3`,
      environment: "public",
      use_cli: false,
      use_msi: true,
      msi_endpoint: `${cloud}/token`,
      resource_provider_registrations: "none",
    },
    azuread: {
      tenant_id: `${ID}2`,
      client_id: `${ID}3`,
      environment: "global",
      use_cli: false,
      use_msi: true,
      msi_endpoint: `${cloud}/token`,
    },
    github: { owner: "probe-owner", base_url: `${cloud}/` },
    kubernetes: { host: cloud },
    vault: { address: cloud, token: "probe", skip_child_token: true, skip_get_vault_version: true, max_retries: 0 },
  };
  return settings[provider] ?? {};
}

export function providerEnvironment(cloud: string): Record<string, string> {
  return {
    HTTP_PROXY: cloud,
    HTTPS_PROXY: cloud,
    AWS_EC2_METADATA_DISABLED: "true",
    ARM_PROVIDER_ENHANCED_VALIDATION: "false",
  };
}

function token(): string {
  const part = (content: object) => Buffer.from(JSON.stringify(content)).toString("base64url");
  const accessToken = `${part({ alg: "none" })}.${part({ tid: `${ID}2`, appid: `${ID}3`, oid: `${ID}4` })}.probe`;
  return JSON.stringify({ access_token: accessToken, token_type: "Bearer", expires_in: "86400" });
}

/** A stand-in for every cloud, on loopback. It hands out a token, and refuses all else at once, so that nothing waits. */
export async function startCloud(): Promise<{ address: string; stop: () => void }> {
  const server = createServer((request, response) => {
    const wantsToken = request.url?.startsWith("/token");
    response
      .writeHead(wantsToken ? 200 : 403, { "content-type": "application/json", connection: "close" })
      .end(wantsToken ? token() : "{}");
  });
  server.on("connect", (_request, socket) => socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\n\r\n"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { address: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, stop: () => server.close() };
}
