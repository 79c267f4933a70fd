import type { Operands, ProviderCode } from "../../base/index.ts";
import type { Decoded } from "./wording.ts";

// A provider words its errors as it likes. What they have in common comes from the SDKs, from Go and from HTTP.

/** An HTTP status, where the words around it say that it is one. */
function status(codes: string): string {
  return String.raw`(?:(?:status|code|error|http|response|got|returned)\W{0,4}|\[)(?:${codes})\b`;
}

/** The first that fits is taken, so the more telling come first: a 400 that says "already exists" is about that. */
const SIGNS: readonly (readonly [code: ProviderCode, words: string])[] = [
  [
    "arguments-conflict",
    String.raw`(?<=": |_\w{1,60}"?:? )conflicts with(?= [\w.]+(?:$|[ .:]))|Conflicting configuration arguments|only one of \S+ can be specified|cannot be specified when|attributes specified when one`,
  ],
  [
    "arguments-incomplete",
    String.raw`(?:one|all) of \S+ must be specified|required field is not set|must be specified when|No attribute specified when one|Missing Configuration for Required Attribute`,
  ],
  ["null-element", "Null value found in (?:list|set|map)"],
  [
    "read-only",
    "Value for unconfigurable attribute|Computed attributes? cannot be set|Read-Only Attribute|this field cannot be set|attribute is read-only|Invalid or unknown key",
  ],
  [
    "not-saved",
    "Invalid address to set|Missing Resource (?:State|Identity) After \\w+|Provider produced (?:null|invalid) object|source data must be an array or slice|got unconvertible type",
  ],
  [
    "value-refused",
    String.raw`expected (?:length of |type of )?\S+ to (?:be|contain|not be|match)|Invalid Attribute Value|^invalid value for \S+ \(|is an invalid ARN|is not a valid \w+|contains an invalid JSON|(?:Too many|Not enough) list items|attribute supports \d+ item|cannot be longer than|doesn't (?:match regexp|comply with)|must be a whole number|characters(?: and \w+)? allowed in|parsing segment|ID was missing the`,
  ],
  [
    "asks-localhost",
    String.raw`(?:localhost|127\.0\.0\.1|\[::1\]):80\b|http://localhost/|no configuration has been provided|cannot create REST client`,
  ],
  [
    "already-exists",
    String.raw`already ?(?:exists?|in use|been taken|taken|owned)|\w+\.Duplicate\b|duplicate (?:key|entry|name)`,
  ],
  ["many-matches", String.raw`more than one result|multiple [\w ]{1,40} (?:matched|found)|too many results`],
  ["no-match", String.raw`returned no results|no matching [\w ]{1,40} found|empty result`],
  [
    "in-use",
    String.raw`DependencyViolation|Resource ?In ?Use|(?:is|still|currently) (?:in use|being used)|NotEmpty|is not empty|DeleteConflict|has (?:a )?dependent`,
  ],
  [
    "throttled",
    String.raw`${status("429")}|Too Many Requests|rate limit|Throttl\w+|Rate exceeded|quota exceeded|LimitExceeded`,
  ],
  [
    "no-credentials",
    String.raw`${status("401")}|\bUnauthori[sz]ed\b|Unauthenticated|no valid credential|could not find default credentials|ExpiredToken|InvalidClientTokenId|authentication failed|invalid (?:api key|token|credentials)`,
  ],
  [
    "forbidden",
    String.raw`${status("403")}|Forbidden|Access ?Denied|permission ?denied|not authori[sz]ed|Authori[sz]ationFailed|insufficient (?:priv|perm)\w+`,
  ],
  ["answer-unreadable", String.raw`cannot unmarshal|invalid character '.' looking for|unexpected end of JSON input`],
  [
    "unreachable",
    "connection refused|no such host|i/o timeout|x509:|connection reset|TLS handshake|network is unreachable|unsupported protocol scheme",
  ],
  ["timed-out", "timeout while waiting|deadline exceeded|timed out waiting"],
  [
    "not-found",
    String.raw`${status("404|410")}|Not ?Found|does not exist|couldn't find|could not (?:be )?f(?:i|ou)nd|NoSuch\w+`,
  ],
  [
    "bad-request",
    String.raw`${status("400|422")}|Bad ?Request|Unprocessable|InvalidParameter\w*|Validation(?:Error|Exception)|Malformed\w+|INVALID_ARGUMENT|InvalidRequest\w*`,
  ],
  ["server-failed", String.raw`${status("50[0-4]")}|Internal ?Server ?Error|Service ?Unavailable|Bad Gateway`],
];
const PATTERNS = SIGNS.map(([code, words]) => [code, new RegExp(words, "i")] as const);

/** How providers begin their errors, and Terraform none of its own. */
const AT_WORK =
  /^(?:error:? )?(?:(?:failed|unable) to |could not )?(?:creat|read|updat|delet|retriev|wait|list|modify|putt?|sett?|gett?|configur|describ|attach|fetch)(?:e|ing)?\b(?! (?:the )?(?:state|backend|module|plan|variables?|provider|plugin|existing workspaces|file)\b)|^(?:client|api) error\b|^googleapi|^(?:GET|POST|PUT|PATCH|DELETE) /i;
/** A provider makes these checks before it calls the API, so they come without the marks of an API's answer. */
const OWN_CHECK = /^(?:arguments-\w+|value-refused|read-only)$/;
const ANSWERED = new RegExp(String.raw`${status("4\\d\\d")}|request[ _-]?id\b`, "i");
const MOST_READ = 1500;

/** For an error whose title is none of Terraform's. `isOfResource`: Terraform printed it for a resource or a provider block. */
export function providerProblem(
  title: string,
  detail: string,
  { argument, within }: Operands,
  isOfResource: boolean,
): Decoded | undefined {
  const text = `${title}: ${detail}`.slice(0, MOST_READ);
  const name = argument ?? /^(?:[^"]*: )?"([\w.]+)":|^expected (?:length of )?"?([\w.]+)/.exec(text)?.findLast(Boolean);
  for (const [code, pattern] of PATTERNS) {
    if (OWN_CHECK.test(code) && ANSWERED.test(text)) continue;
    const reason = pattern.exec(text)?.[0];
    // What stands after "Error:" in a report may be any program's.
    const isPlain = code === "not-found" || code === "forbidden" || code === "unreachable";
    if (reason && (isOfResource || !isPlain || AT_WORK.test(title)))
      return { code: code === "not-found" && within === "data" ? "no-match" : code, name, reason };
  }
  return isOfResource || AT_WORK.test(title) ? { code: "provider-failed", name } : undefined;
}
