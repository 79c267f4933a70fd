/** The codes that only a pasted error gets: the simulator does not give these errors, or explains them by their place. */
export type PastedCode = SetupCode | ProviderCode | CallCode;

/** Terraform stops before it evaluates anything, or over its state, its providers or an import. */
export type SetupCode =
  // The text does not parse: reason.
  | "syntax"
  // What only Terraform 0.11 takes, and what only 0.12 and later take.
  | "syntax-of-0.11"
  | "syntax-of-0.12"
  // A feature that this release does not have yet: name.
  | "too-new"
  // An experiment that is still switched on after it has ended.
  | "experiment-ended"
  // "Unsupported Terraform Core version": given (the release).
  | "version-refused"
  // "Variables not allowed", "Function calls not allowed", and an expression where only a reference may stand.
  | "not-constant"
  | "not-static"
  // "Invalid reference", for a word without a dot.
  | "bare-word"
  | "declared-twice"
  // "No value for required variable": name.
  | "variable-unset"
  // "Value for undeclared variable", "Required variable not set": name.
  | "variable-undeclared"
  | "variable-null"
  // "Reference to uninitialized variable".
  | "variable-skipped"
  // "Index value required", for an address on the command line.
  | "address-unquoted"
  | "ephemeral-saved"
  | "provider-mismatch"
  | "name-reserved"
  | "repeated-twice"
  | "self-misplaced"
  | "no-files"
  // "Failed to parse command-line flags": name.
  | "unknown-flag"
  // "Invalid resource type", "Invalid data source": name.
  | "unknown-type"
  | "destroy-provisioner"
  | "provisioner-failed"
  | "module-has-provider"
  | "module-not-found"
  // The working directory is not initialised for this configuration, or its lock file does not fit.
  | "needs-init"
  | "checksum-differs"
  // No provider is installed: none has that name, no release fits the constraints or the platform, or nothing answers.
  | "no-such-provider"
  | "no-fitting-release"
  | "no-build"
  | "registry-unreachable"
  | "provider-not-started"
  // The state has objects of a provider configuration that is gone; a module asks for one that is not passed.
  | "provider-gone"
  | "provider-not-passed"
  // A provider's configuration is unknown while planning or importing.
  | "provider-unknown"
  | "provider-of-0.12"
  | "backend-failed"
  | "state-locked"
  | "state-too-new"
  | "state-unreadable"
  | "plan-stale"
  | "import-not-found"
  | "import-id"
  | "import-not-declared"
  | "import-repeated"
  | "import-unsupported"
  | "move-refused"
  // Up to 0.11, "diffs didn't match during apply": name (the attribute), reason.
  | "diffs-differ"
  // Up to 0.11, "Resource … not found for variable": name.
  | "instance-absent";

/** The error is a provider's own, or passes on an API's. `name` is the argument, and `reason` the words that tell. */
export type ProviderCode =
  // "Plugin did not respond", with by (the call) and reason (the panic); "Value Conversion Error", with given.
  // The banner of a crash, with name (Terraform or Pulumi).
  | "provider-crashed"
  | "arguments-conflict"
  | "arguments-incomplete"
  | "value-refused"
  | "null-element"
  | "read-only"
  | "not-saved"
  | "already-exists"
  | "not-found"
  | "no-match"
  | "many-matches"
  | "in-use"
  | "no-credentials"
  | "forbidden"
  | "throttled"
  | "timed-out"
  | "asks-localhost"
  | "unreachable"
  | "answer-unreadable"
  | "bad-request"
  | "server-failed"
  // Any other error that a provider raises.
  | "provider-failed";

/** Reasons for which functions often fail. `by` is the function. */
export type CallCode =
  // file() and its like: name (the path).
  | "file-missing"
  // templatefile(): name (the variable).
  | "template-variable"
  // list() and map(), from 0.15.
  | "function-removed"
  // coalesce() and its like find no value, element() no element, regex() no match.
  | "all-empty"
  | "list-empty"
  | "no-regex-match"
  // jsondecode(), yamldecode(), base64decode().
  | "not-decodable"
  // cidrsubnet() and its like.
  | "cidr-too-small";
