import stripAnsi from "strip-ansi";

const JSON_KEYS = /"(?:resource_changes|planned_values)"\s*:/;
const PLANNED = /will perform the following actions|^ *[-+~<=/]+ (?:resource|data) "/m;
/** How the output of `terraform plan` begins, or the part of it that people copy. */
const OPENING =
  /^\s*(?:[$%>] *(?:terraform|tofu) |[\w.[\]"-]+: (?:Refreshing|Reading|Preparing)|Refreshing Terraform|Acquiring state|Running plan|Initializing |(?:Terraform|OpenTofu) (?:used|will|detected)|Note: Objects|An execution plan|# \S+ (?:will|must|has) )/;
/** A code fence, a block of configuration, an error or an apply: more than one plan says. */
const MORE =
  /^(?:```|~~~|(?:resource|data|variable|module|locals|output|provider|terraform)\b.*\{|[│ ]*Error: |Apply complete)/m;

/** Whether a text is one plan and nothing else, as JSON or as printed. Anything with more in it is a report. */
export function looksLikePlan(text: string): boolean {
  if (/^\s*\{\s*"/.test(text)) return JSON_KEYS.test(text);
  if (!OPENING.test(stripAnsi(text.slice(0, 1000)))) return false;
  const plain = stripAnsi(text);
  return PLANNED.test(plain) && !MORE.test(plain);
}
