import { AWS } from "./aws/model.ts";
import type { Model } from "./model.ts";

interface Part {
  readonly providers: readonly string[];
  /** It is loaded only for a configuration that has such a type. */
  readonly types: RegExp;
  readonly load: () => Promise<{ readonly MODEL: Model }>;
}

/** What most first plans can do without. Each adds to the model of its providers. */
export const PARTS = {
  addresses: { providers: ["aws"], types: /^aws_eip$/, load: () => import("./aws/addresses.ts") },
  azurerm: { providers: ["azurerm"], types: /^azurerm_/, load: () => import("./azurerm/model.ts") },
  balancers: {
    providers: ["aws"],
    types: /^aws_(a?lb(_listener(_rule)?)?|elb)$/,
    load: () => import("./aws/balancers.ts"),
  },
  certificates: {
    providers: ["aws"],
    types: /^aws_(acm|lightsail|lightsail_lb)_certificate$/,
    load: () => import("./aws/certificates.ts"),
  },
  containers: { providers: ["aws"], types: /^aws_ecs_/, load: () => import("./aws/containers.ts") },
  digests: {
    providers: ["aws"],
    types: /^aws_(instance|spot_instance_request|launch_configuration|iam_server_certificate)$/,
    load: () => import("./aws/digests.ts"),
  },
  google: { providers: ["google", "google-beta"], types: /^google_/, load: () => import("./google/model.ts") },
  lookups: {
    providers: ["aws"],
    types: /^aws_(region|partition|arn|service_principal|elb_service_account|cloudfront_log_\w+)$/,
    load: () => import("./aws/lookups.ts"),
  },
  policies: { providers: ["aws"], types: /^aws_iam_policy_document$/, load: () => import("./aws/policy-document.ts") },
  services: {
    providers: ["aws"],
    types: /^aws_(autoscaling_group|lex_\w+|sqs_queue|s3_bucket_lifecycle_configuration)$/,
    load: () => import("./aws/services.ts"),
  },
  utilities: {
    providers: ["random", "null", "local", "tls", "time"],
    types: /^(random|null|local|tls|time)_/,
    load: () => import("./utilities.ts"),
  },
} satisfies Record<string, Part>;

export type ProviderPartName = keyof typeof PARTS;
export type ProviderParts = ReadonlyMap<ProviderPartName, Model>;

export function providerPartsNeeded(types: readonly { readonly type: string }[]): ProviderPartName[] {
  return (Object.keys(PARTS) as ProviderPartName[]).filter((name) =>
    types.some(({ type }) => PARTS[name].types.test(type)),
  );
}

export async function loadProviderParts(names: readonly ProviderPartName[]): Promise<ProviderParts> {
  return new Map(await Promise.all(names.map(async (name) => [name, (await PARTS[name].load()).MODEL] as const)));
}

export function modelOf(provider: string, parts: ProviderParts = new Map()): Model {
  let model: Model = provider === "aws" ? AWS : { entries: [] };
  for (const [name, part] of parts) {
    if (!PARTS[name].providers.includes(provider)) continue;
    const functions = { ...model.functions, ...part.functions };
    model = { ...model, ...part, functions, entries: [...model.entries, ...part.entries] };
  }
  return model;
}
