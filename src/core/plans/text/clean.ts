import stripAnsi from "strip-ansi";
import { cleanText } from "../../base/index.ts";
import { unquoted } from "./printed.ts";

/** A colour code whose escape byte was lost or spelled out on its way into the report. */
const BROKEN_COLOUR = /(?:\^\[|\\(?:u001[bB]|x1[bB]|033|e)|ESC|[\uFFFD←␛])?\[(?:\d{1,3}(?:;\d{1,3})*m|0K)/g;

const TIME = String.raw`\d\d:\d\d:\d\d(?:[.,]\d+)?`;
const MOMENT = String.raw`(?:\d{4}[-/]\d\d[-/]\d\d[T ])?${TIME}(?:Z|[+-]\d\d:?\d\d)?`;

/** What CI systems and wrappers put before every line. Each takes one space with it, so indentation survives. */
const LOG_PREFIXES = [
  new RegExp(String.raw`^[^\t]{1,100}\t[^\t]{1,100}\t\uFEFF?${MOMENT}(?: |$)`),
  new RegExp(String.raw`^(?:\[${MOMENT}\]|${MOMENT})(?: \d\d[OE]\+?)?(?: |$)`),
  /^(?:STDOUT|STDERR) +(?:\[[^\]]*\] )?(?:terraform|tofu):(?: |$)/,
  /^##\[\w+\]/,
  /^Step #\d+(?: - "[^"]*")?:(?: |$)/,
];

const ENTITIES = new Map(
  Object.entries({ "&gt;": ">", "&lt;": "<", "&quot;": '"', "&#34;": '"', "&#39;": "'", "&amp;": "&" }),
);

/** Pasted text without what its way here added: colours, timestamps, quote marks, and the boxes around errors. */
export function cleanOutput(text: string): string {
  let plain = stripAnsi(cleanText(text))
    .replaceAll(BROKEN_COLOUR, "")
    .replaceAll(/[\u00A0\u2007\u2028\u2029\u202F]/g, " ")
    .replaceAll(/[\u200B\uFEFF]/g, "");
  // Only text that was escaped as a whole has its quotes and arrows as entities.
  if (/= &(?:quot|#34);|-&gt; /.test(plain))
    plain = plain.replaceAll(/&(?:[gl]t|quot|#3[49]|amp);/g, (entity) => ENTITIES.get(entity)!);
  // A log that is copied from a table has its bar before each line, where old errors have one only before values.
  if (/^[ \d]{0,8}\| +(?:[-+~/]+ resource "|on \S+ line \d)/m.test(plain))
    plain = plain.replaceAll(/^[ \d]{0,8}\| ?/gm, "");
  // Ansible and the like print output as a JSON list of its lines.
  if (/^ {0,40}" {0,4}(?:[-+~/]{1,3} resource \\"|# \S+ (?:will|must) be ).*",$/m.test(plain))
    plain = plain.replaceAll(/^ {0,40}(".*"),$/gm, (_, line: string) => unquoted(line));
  const cleaned = withShortGaps(plain.split("\n").flatMap(unfolded).map(cleanLine).join("\n"));
  return withBraces(cleaned.replaceAll(/^( {0,8}```)(?=\w+ [^`\n]*\{$)|^([^`\n]*\})(?=```$)/gm, "$&\n"));
}

/** Patterns look through a gap again from each of its characters, and no layout needs a wider one than these. */
export function withShortGaps(text: string): string {
  return text.replaceAll(/[^\S\n]{121,}/g, (gap) => gap.slice(0, 120)).replaceAll(/\n{20,}/g, "\n".repeat(20));
}

/** Where a secret is a JSON document, GitHub Actions masks every brace in its logs. */
function withBraces(text: string): string {
  if (!/resource "[\w-]+" "[\w-]+" \*{3}$/m.test(text)) return text;
  return text
    .replaceAll(/^( +)\*{3}(?=,?$| ->)/gm, "$1}")
    .replaceAll(/(?<=[\w"=+~-] )\*{3}$/gm, "{")
    .replaceAll("= ******", "= {}");
}

/** An error or a plan that was put on one line, by a chat window that dropped its line ends or a log that escaped them. */
function unfolded(line: string): string[] {
  if (!/Error: |will be|must be replaced/.test(line)) return [line];
  if (line.split("│", 5).length === 5) return line.split(/ (?=[│╵╷])(?<!│ {4,5})/);
  const isEscaped = /\\n(?:\\n|[│╷]| +[#~])/.test(line) && !/^\s*(?:[-+~] )?[\w"-]+\s*= /.test(line);
  return isEscaped ? line.replaceAll('\\"', '"').split("\\n") : [line];
}

/** The left edge of an error's box, with a line number or a job's name that came to stand before it. */
const BOX_EDGE = /^\s*(?:[^\s│╷"=]{1,60}\s+){0,2}[^\s│╷"=]{0,60}\s*[│╷] ?/;

function cleanLine(line: string): string {
  // People put the line that matters in bold.
  const bare = line.replace(/^(?: {0,3}> ?)+/, "").replace(/^( *)\*\*([-+~] .*[^*])\*\*\s*$/, "$1$2");
  const unstamped = LOG_PREFIXES.reduce((rest, prefix) => rest.replace(prefix, ""), bare);
  if (!/[│╷╵]/.test(unstamped)) return unstamped.trimEnd();
  return unstamped
    .replace(BOX_EDGE, "")
    .replace(/^[^│"=]{0,60}╵/, "╵")
    .trimEnd();
}
