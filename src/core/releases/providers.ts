/** What whyplan has for one provider. */
export interface Manifest {
  /** How many files of public/schemas its types are spread over. */
  readonly files: number;
  /** Other names under which it is published, whose types are taken from this provider's schemas. */
  readonly editions?: readonly string[];
  /** A release that is taken by default though it is not harvested, since users run a later major version than any that is. */
  readonly usual?: string;
  /** Its first release that Terraform 0.11 cannot run. */
  readonly needs012From?: string;
  /**
   * The modules `providers/FOLDER/NAME.part.ts` that add to its model, as `FOLDER/NAME`. Each is downloaded only for a
   * configuration that has a type of that pattern.
   */
  readonly parts?: Readonly<Record<string, RegExp>>;
}

const UTILITY: Manifest = { files: 1, parts: { "utilities/results": /^/ } };

/** The harvested providers, by their source addresses in the public registries. */
const MANIFESTS: Readonly<Record<string, Manifest>> = {
  "hashicorp/archive": { files: 1, parts: { "utilities/archive": /^/ } },
  "hashicorp/aws": {
    files: 384,
    needs012From: "3.0.0",
    parts: {
      "aws/addresses": /^aws_eip$/,
      "aws/balancers": /^aws_(a?lb(_listener(_rule)?)?|elb)$/,
      "aws/certificates": /^aws_(acm|lightsail|lightsail_lb)_certificate$/,
      "aws/containers": /^aws_ecs_/,
      "aws/digests": /^aws_(instance|spot_instance_request|launch_configuration|iam_server_certificate)$/,
      "aws/lookups": /^aws_(region|partition|arn|service_principal|elb_service_account|cloudfront_log_\w+)$/,
      "aws/policy-document": /^aws_iam_policy_document$/,
      "aws/services": /^aws_(autoscaling_group|lex_\w+|sqs_queue|s3_bucket_lifecycle_configuration)$/,
    },
  },
  "hashicorp/azuread": { files: 8 },
  "hashicorp/azurerm": { files: 128, needs012From: "2.0.0", parts: { "azurerm/model": /^/ } },
  "hashicorp/cloudinit": { files: 1, parts: { "utilities/cloud-init": /^/ } },
  "hashicorp/external": { files: 1 },
  "hashicorp/google": { files: 128, needs012From: "3.0.0", editions: ["google-beta"], parts: { "google/model": /^/ } },
  "hashicorp/helm": { files: 1 },
  "hashicorp/http": { files: 1 },
  "hashicorp/kubernetes": { files: 8 },
  "hashicorp/local": { files: 1, parts: { ...UTILITY.parts, "utilities/local-file": /_file$/ } },
  "hashicorp/null": UTILITY,
  "hashicorp/random": UTILITY,
  "hashicorp/template": { files: 1, parts: { "utilities/cloud-init": /_config$/, "utilities/template": /_file$/ } },
  "hashicorp/time": UTILITY,
  "hashicorp/tls": UTILITY,
  "hashicorp/vault": { files: 16, parts: { "utilities/vault": /^vault_policy_document$/ } },
  "integrations/github": { files: 8, usual: "6.0.0" },
};

/** A manifest with its address, and the provider's own name, under which its schemas are stored. */
export type KnownProvider = Manifest & { readonly source: string; readonly name: string };

const KNOWN = new Map(
  Object.entries(MANIFESTS).flatMap(([source, manifest]) => {
    const known: KnownProvider = { ...manifest, source, name: typeOfSource(source) };
    return [known.name, ...(manifest.editions ?? [])].map((name) => [name, known] as const);
  }),
);

export const HARVESTED_PROVIDERS: readonly string[] = Object.keys(MANIFESTS).map(typeOfSource);

/** By the name that `providerName` gives. */
export function manifestOf(name: string): KnownProvider | undefined {
  return KNOWN.get(name);
}

/** The last part of a source address: `aws` of `hashicorp/aws`. */
export function typeOfSource(source: string): string {
  return source.slice(source.lastIndexOf("/") + 1);
}

/** Both registries publish the same providers, so an address in either is written without its host. */
export function withoutPublicHost(source: string): string {
  return source.replace(/^registry\.(?:terraform\.io|opentofu\.org)\//, "");
}

/** Namespaces that hold, or once held, copies of the harvested providers. */
const MIRRORS = /^(?:hashicorp|opentofu|terraform-providers)\/[^/]+$/;

/**
 * The name by which a provider's schemas and release are known. It is the short name, such as `aws`, except for a
 * provider that only shares that name with a harvested one: `example.com/acme/random` keeps its address.
 */
export function providerName(source: string): string {
  const type = typeOfSource(source);
  const known = KNOWN.get(type);
  return !known || source === known.source || MIRRORS.test(source) ? type : source;
}
