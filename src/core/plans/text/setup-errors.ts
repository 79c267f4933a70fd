import type { SetupCode } from "../../base/index.ts";
import { providerProblem } from "./provider-errors.ts";
import { named, near, type Decoded, type Wording } from "./wording.ts";

// Terraform's errors about the files as a whole, the working directory, the state and imports.

function plain(code: SetupCode, titles: string, untitled?: Wording["untitled"]): Wording {
  return { titles, untitled, decode: () => ({ code }) };
}

function syntax(...[detail, { source = "" }]: Parameters<Wording["decode"]>): Decoded {
  if (detail.includes("static variable reference")) return { code: "not-static" };
  if (detail.includes("must not be quoted")) return { code: "syntax-of-0.11" };
  if (/\bprovider::/.test(source)) return { code: "too-new", name: "provider::" };
  return { code: "syntax", reason: /^[^.<*]{10,200}\./.exec(detail)?.[0] };
}

function installing(detail: string, _: unknown, title: string): Decoded | undefined {
  const text = `${title} ${detail}`;
  const name = /(?:for provider|while installing|from|[Pp]rovider) "?((?:[\w.]+\/)?[\w-]+\/[\w-]+)/.exec(text)?.[1];
  if (/does not have a provider named|Cannot find provider/i.test(text)) return { code: "no-such-provider", name };
  if (/locked provider/.test(text)) return { code: "needs-init", name, by: "lock" };
  if (/no available releases match|no suitable version|match the given constraints/.test(text))
    return {
      code: "no-fitting-release",
      name,
      reason: /constraints ((?:[<>=~!]* ?[\d.]+,? ?)+)/.exec(text)?.[1]?.trim(),
    };
  if (/package available for your current platform|not available for/.test(text) || title.startsWith("Incompatible"))
    return { code: "no-build", name, given: /platform, (\w+)/.exec(text)?.[1] };
  if (/checksum|signature|openpgp/.test(text)) return { code: "checksum-differs", name };
  return /could not connect|dial tcp|timeout|x509|giving up after|unreachable/i.test(text)
    ? { code: "registry-unreachable", name }
    : undefined;
}

export const SETUP_WORDINGS: readonly Wording[] = [
  {
    titles: [
      "Argument or block definition required|Argument definition required|Unclosed configuration block",
      "Invalid (?:character|expression|block definition|argument name|multi-line string|escape sequence|'for' expression)",
      "Invalid single-argument block definition|Unterminated template string|Extra characters after (?:interpolation )?expression",
      "Missing (?:newline after (?:argument|block definition)|(?:item|attribute|argument|key/value) separator)",
      "Missing false expression in conditional|Unexpected comma after argument|Unbalanced parentheses",
      "Invalid template control keyword|Invalid (?:resource|output) name|(?:Missing (?:name|type)|Extraneous label) for [a-z_]+|Ambiguous attribute key",
    ].join("|"),
    decode: syntax,
  },
  plain("syntax-of-0.11", "Invalid quoted type constraints"),
  {
    titles: String.raw`Error (?:parsing|loading) \S+\.tf\b`,
    decode: (detail) => (/At \d+:\d+/.test(detail) ? { code: "syntax-of-0.12" } : undefined),
  },
  {
    titles: "Invalid type specification|Optional object type attributes are experimental",
    decode: (detail, _, title) =>
      /"optional" is not|Optional attribute modifier expects only one/.test(detail) || title.startsWith("Optional")
        ? { code: "too-new", name: "optional()" }
        : { code: "syntax", reason: /^[^.<*]{10,200}\./.exec(detail)?.[0] },
  },
  {
    titles: "Reserved argument name in module block",
    decode: (detail) => ({ code: "too-new", name: `module ${named(detail, "The name") ?? "count"}` }),
  },
  {
    titles: "Custom variable validation is experimental",
    decode: () => ({ code: "too-new", name: "variable validation" }),
  },
  {
    titles: "Invalid reference in variable validation",
    decode: () => ({ code: "too-new", name: "validation reference" }),
  },
  plain("experiment-ended", "Experiment has concluded"),
  {
    titles: "Unsupported (?:Terraform|OpenTofu) Core version",
    untitled: [/does not support (?:Terraform|OpenTofu) version \d/, "Unsupported Terraform Core version"],
    decode: (detail) => ({ code: "version-refused", given: /version (\d+\.\d+\.\d+)/.exec(detail)?.[1] }),
  },
  {
    titles: "Variables not allowed|Function calls not allowed",
    untitled: [/Variables may not be used here/, "Variables not allowed"],
    decode: (_, { source = "" }) =>
      source.includes("configuration_aliases")
        ? { code: "too-new", name: "configuration_aliases" }
        : { code: "not-constant" },
  },
  plain("not-static", "Invalid depends_on reference"),
  plain("destroy-provisioner", "Invalid reference from destroy provisioner"),
  {
    titles: "Invalid reference(?! (?:in|from|to)\\b)",
    decode: (detail) => (detail.includes("must be followed by at least one") ? { code: "bare-word" } : undefined),
  },
  plain(
    "declared-twice",
    String.raw`Duplicate (?:(?:resource|data) "[\w-]+" configuration|(?:variable|output|local value) de\w+|module call|(?:required providers|provider|backend) configuration)|Attribute redefined`,
  ),
  {
    titles: "No value for required variable",
    decode: (detail) => ({ code: "variable-unset", name: named(detail, "variable") }),
  },
  {
    titles: "Value for undeclared variable",
    decode: (detail) => ({ code: "variable-undeclared", name: named(detail, "named") }),
  },
  {
    titles: "Required variable not set",
    // Up to 0.11, the same words and a name are about a variable that has no value.
    decode: (detail, { source }) =>
      source || /\bnull\b|\bvar\./.test(detail)
        ? { code: "variable-null", name: /\bvar\.([\w-]+)/.exec(detail)?.[1] }
        : { code: "variable-unset", name: /^[a-z][\w-]*/.exec(detail)?.[0] },
  },
  {
    titles: "Invalid variable name",
    decode: (detail) => (detail.includes("is reserved") ? { code: "name-reserved" } : undefined),
  },
  {
    titles: "Invalid validation error message",
    decode: (detail) => (detail.includes("full") ? { code: "too-new", name: "error_message" } : undefined),
  },
  plain("variable-skipped", "Reference to uninitialized variable"),
  plain("address-unquoted", "Index value required"),
  plain("ephemeral-saved", "Invalid use of ephemeral value|Ephemeral value not allowed"),
  plain("provider-mismatch", "Provider type mismatch"),
  plain("repeated-twice", 'Invalid combination of "count" and "for_each"'),
  plain("self-misplaced", 'Invalid "self" reference'),
  {
    titles: "Failed to parse command-line flags",
    decode: (detail) => {
      const name = /flag provided but not defined: (-[\w-]+)/.exec(detail)?.[1];
      return name ? { code: "unknown-flag", name } : undefined;
    },
  },
  plain("no-files", "No configuration files"),
  plain("provider-of-0.12", "Invalid legacy provider address"),
  plain("import-id", "Invalid import id argument"),
  {
    titles: "Failed to get existing workspaces|Error loading state|Failed to (?:load|persist|save) state",
    decode: (detail) =>
      detail.includes("snapshot was created by")
        ? { code: "state-too-new" }
        : /\b(?:40[134]|denied|forbidden|bucket|container|credentials?|dial tcp|x509)\b|AccessDenied|NoSuch/i.test(
              detail,
            )
          ? { code: "backend-failed" }
          : undefined,
  },
  {
    titles: "Invalid (?:resource type(?! name)|data source)",
    untitled: [/The provider \S+ does not support (?:resource type|data source)/, "Invalid resource type"],
    decode: (detail) => ({
      code: "unknown-type",
      name: named(detail, "(?:type|source)"),
      by: /The provider (\S+\/\S+)/.exec(detail)?.[1],
      near: near(detail),
    }),
  },
  plain(
    "provisioner-failed",
    '(?:local-exec|remote-exec|file) provisioner error|Error running command|error executing "/tmp/terraform',
  ),
  plain(
    "module-has-provider",
    "Module (?:is incompatible with count, for_each, and depends_on|does not support (?:count|for_each|depends_on))|Module \\S+ contains provider configuration",
  ),
  plain(
    "module-not-found",
    "Unreadable module (?:sub)?directory|Failed to download module|Module not found|Invalid (?:registry )?module source address|Unresolvable module version constraint",
  ),
  plain(
    "needs-init",
    "Module not installed|Module (?:source has|version requirements have) changed|Backend (?:initialization required|configuration changed)|Missing required provider(?! configuration)|Could not load plugin|Could not satisfy plugin requirements",
  ),
  {
    titles: "Inconsistent dependency lock file|Provider requirements cannot be satisfied by locked dependencies",
    decode: (detail) => ({
      code: "needs-init",
      by: "lock",
      name: /registry\.opentofu\.org\/\S+: required by/.test(detail) ? "OpenTofu" : undefined,
    }),
  },
  {
    titles: "Required plugins are not installed",
    decode: (detail) => ({ code: detail.includes("checksum") ? "checksum-differs" : "needs-init" }),
  },
  {
    titles:
      "Failed to query available provider packages|Failed to resolve provider packages|Failed to install providers?|Incompatible provider version",
    untitled: [/Could not retrieve the list of available versions/, "Failed to query available provider packages"],
    decode: installing,
  },
  plain("provider-not-started", "Failed to load plugin schemas|Failed to instantiate provider"),
  {
    titles: "Provider configuration not present",
    untitled: [/its original provider configuration at/, "Provider configuration not present"],
    decode: (detail) => ({
      code: "provider-gone",
      name: /configuration at (\S+)/.exec(detail)?.[1],
      by: detail.includes("(orphan)") ? "orphan" : undefined,
    }),
  },
  plain(
    "provider-not-passed",
    "missing provider (?=\\S*provider)|Missing required provider configuration|No configuration for provider",
  ),
  {
    titles: "Invalid provider configuration",
    // Providers give their own errors this title too.
    decode: (detail, shown, title) =>
      detail.includes("until apply")
        ? { code: "provider-unknown" }
        : detail.includes("explicit configuration")
          ? { code: "provider-not-passed" }
          : providerProblem(title, detail, shown, !!detail),
  },
  plain("state-locked", "Error (?:acquiring the state lock|locking state)"),
  plain("state-too-new", "Resource instance managed by newer provider version", [
    /state snapshot was created by Terraform v/,
    "Resource instance managed by newer provider version",
  ]),
  { titles: "Unable to Upgrade Resource State", decode: () => ({ code: "state-unreadable", by: "upgrade" }) },
  plain(
    "state-unreadable",
    "Unable to Read Previously Saved State|Invalid resource instance data in state|Failed to decode resource from state|Failed to marshal state to json",
  ),
  plain("plan-stale", "Saved plan is stale"),
  plain("import-not-found", "Cannot import non-existent remote object"),
  plain("import-not-declared", "Configuration for import target does not exist|Import block target does not exist"),
  plain("import-repeated", "Resource already managed by (?:Terraform|OpenTofu)"),
  plain("import-unsupported", String.raw`Resource Import Not Implemented|resource \w+ doesn't support import`),
  plain(
    "move-refused",
    "Moved object still exists|Ambiguous move statements|Resource type mismatch|Cyclic dependency in move statements|Move Resource State Not Supported",
  ),
];
