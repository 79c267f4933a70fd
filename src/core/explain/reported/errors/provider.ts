import { goQuote, type Operands } from "../../../base/index.ts";
import { clip } from "../../draw/words.ts";
import type { Layer } from "../../finding.ts";
import type { Meaning, Meanings } from "./meaning.ts";

// Errors that a provider raises or passes on. whyplan knows no API, so it says whose error it is, and what its words show.

function answered(layer: Layer, title: string, meaning: string, advice: string): (operands: Operands) => Meaning {
  return ({ reason = "" }) => ({
    title,
    cause: `The error comes from the provider${layer === "cloud API" ? ", most likely as an answer of the service's API" : ""}, and not from Terraform itself. It says ${goQuote(clip(reason.trim()))}. ${meaning}`,
    advice,
    layer,
  });
}

const SEE_REQUEST = "A log with TF_LOG=debug shows the request and the answer.";

export const PROVIDER_MEANINGS: Meanings = {
  "arguments-conflict": ({ name = "An argument" }) => ({
    title: `${name} is set together with an argument that excludes it`,
    cause:
      "The provider allows only one of these arguments, and both are set. An empty string, an empty list and false count as set; only null does not. One that is not written comes from a default or an environment variable.",
    advice: "Set one of them, and give the other null. In a module, that may take another default for its variable.",
  }),
  "arguments-incomplete": ({ name = "An argument" }, { error }) => ({
    title: `The provider's check of ${name} finds a required argument unset`,
    cause: /\.\d+\.\w+": required field/.test(error.title)
      ? "A nested block lacks a required field when the provider checks it. Most often the field is left out, or the blocks are given as a list that holds a value which is not known yet: up to Terraform 0.11 that turns into one string with no fields. If the field is written, it is the second."
      : "The provider requires this argument, or one or all of a group that it belongs to. What is null counts as not set.",
    advice: "Set what the error lists.",
  }),
  "value-refused": ({ name = "a value" }, { error }) =>
    /invalid (?:JSON|YAML)/i.test(`${error.title} ${error.detail}`)
      ? {
          title: `The provider cannot parse the document in ${name}`,
          cause: `The document is not well formed, and the provider checks that before it calls the API. Most often it has a stray comma or a missing quote, or a template puts in a value that is empty or not encoded.`,
          advice: "Print it in terraform console. jsonencode() cannot make a malformed document.",
        }
      : {
          title: `The provider's own check refuses ${name}`,
          cause: `The provider checks ${name} before it calls the API, and the value does not pass. Most often the value is wrong, as an empty default or a name that is built too long may be, or the check is stricter or older than the service. If the service takes the same value elsewhere, it is the second.`,
          advice: "Give it a value that passes, or null to leave it out, or try a later release of the provider.",
        },
  "null-element": ({ name = "A list" }) => ({
    title: `${name} has a null among its elements`,
    cause: `The provider takes null for a whole argument that is not set, and not for an element of ${name}. An optional input or an output that is switched off gives one.`,
    advice: "Leave it out with compact(), or with a for expression that has an if.",
  }),
  "read-only": ({ name = "An attribute" }) => ({
    title: `${name} cannot be set`,
    cause: `In this release of the provider, ${name} is only computed, and the configuration sets it. Most often it is from generated code, or an earlier release took it as an argument.`,
    advice: `Take ${name} out of the block.`,
  }),
  "not-saved": answered(
    "provider",
    "The provider fails to put its result into the state",
    "Its code saves a value that does not fit its own schema, or saves nothing. No configuration should cause that.",
    "Try another release of the provider. The object may exist without being in the state.",
  ),
  "already-exists": answered(
    "cloud API",
    "An object of that name exists already",
    "The provider tried to create something that is there. Most often it was made outside this state, or by an earlier run that failed, or this configuration makes it twice, as two instances with one name or a replacement that creates first do. The plan tells which.",
    "Import the object, or give each one a name of its own.",
  ),
  "not-found": answered(
    "cloud API",
    "Something that the provider asks for is not found",
    `Most often the object is gone or not visible yet, and the provider does not allow for that, or it is asked for under a wrong id, scope or path. ${SEE_REQUEST}`,
    "If it was deleted outside Terraform, run terraform state rm. For the provider's maintainer: drop a missing object from the state in Read, and retry just after Create.",
  ),
  "no-match": answered(
    "provider",
    "A look-up finds nothing",
    "Most often nothing fits its filters in this account and region, or what it looks for is only made later in the same run.",
    "Try the same filters in the service's own tools. For something that this configuration makes, refer to the resource.",
  ),
  "many-matches": answered(
    "provider",
    "A look-up finds more than one object",
    "It must find exactly one, and its filters fit several.",
    "Narrow the filters.",
  ),
  "in-use": answered(
    "cloud API",
    "The object cannot be changed or deleted while something uses it",
    "Most often Terraform does not know of the dependency, and so goes in the wrong order, or the user is something that it does not manage.",
    "Remove the user first. For a replacement, set create_before_destroy.",
  ),
  "no-credentials": answered(
    "cloud API",
    "The provider's sign-in fails or is not accepted",
    `Most often its credentials are missing, wrong or expired, or it does not send them as this API needs. If the same credentials work in another client, it is the second.`,
    "Check the provider block and its environment variables.",
  ),
  forbidden: answered(
    "cloud API",
    "The provider is not allowed this action",
    "Most often the identity that the provider uses lacks the permission for a call, which can be a read that it makes on the side, or a policy or a rule of the service forbids this to anybody.",
    "Grant the permission that the error names, or check which identity is in use.",
  ),
  throttled: answered(
    "cloud API",
    "A limit of the API is reached",
    "Most often too many calls come at once, or a limit on the number or size of objects is reached, which waiting does not lift.",
    "Lower -parallelism and try again, or have the quota raised.",
  ),
  "timed-out": answered(
    "provider",
    "The provider gave up waiting",
    "Most often the operation takes longer than the timeout, or the object never reaches the state that the provider waits for. Its state in the service tells which.",
    "Raise the resource's timeouts, if it does finish.",
  ),
  "asks-localhost": answered(
    "provider",
    "The provider has no address to talk to",
    "That is what it falls back on when its configuration is empty. Most often that comes from a cluster or a data source that is unknown in this plan, being created or replaced, or it was never given.",
    "Make the cluster in a configuration of its own, or apply it first with -target.",
  ),
  unreachable: answered(
    "provider",
    "The provider cannot reach its API",
    "The request got no answer. Most often the address or the certificate is wrong, or the service cannot be reached from here at that moment.",
    "Try the same address with curl, from where Terraform runs.",
  ),
  "answer-unreadable": answered(
    "provider",
    "The provider cannot parse the JSON that it is given",
    `Most often the API's answer has another form than this release of the provider expects, or a JSON argument is not in the form that it needs. ${SEE_REQUEST}`,
    "Try a release of the provider that fits the service's version.",
  ),
  "bad-request": answered(
    "cloud API",
    "The API refuses the provider's request as invalid",
    `Most often the configuration has a value or a combination that the service does not allow, or the provider builds the request wrongly. The rest of the error names the field. ${SEE_REQUEST}`,
    "Hold that field against the API's documentation.",
  ),
  "server-failed": answered(
    "cloud API",
    "The service failed on the provider's request",
    "Most often that is passing, or something in this request makes it fail each time. Another try tells which.",
    SEE_REQUEST,
  ),
  "provider-failed": (_, { error }) => ({
    title: "Most likely the provider raised an error of its own",
    cause: `The error is none that whyplan knows of Terraform, so most likely the provider refused the operation, or passed on its API's refusal, with ${goQuote(clip(error.title, 160))}. Those words do not show whether the request or the provider is at fault.`,
    advice: `${SEE_REQUEST} Take it to the provider's tracker.`,
    layer: "provider",
  }),
};
