import stripAnsi from "strip-ansi";
import { cleanText } from "../../base/index.ts";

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
];

const ENTITIES = new Map(
  Object.entries({ "&gt;": ">", "&lt;": "<", "&quot;": '"', "&#34;": '"', "&#39;": "'", "&amp;": "&" }),
);

/** A report without what its way here added: colours, timestamps, quote marks, and the boxes around errors. */
export function cleanReport(text: string): string {
  let plain = stripAnsi(cleanText(text))
    .replaceAll(BROKEN_COLOUR, "")
    .replaceAll(/[\u00A0\u2007\u2028\u2029\u202F]/g, " ")
    .replaceAll(/[\u200B\uFEFF]/g, "");
  // Only text that was escaped as a whole has its quotes and arrows as entities.
  if (/= &(?:quot|#34);|-&gt; /.test(plain))
    plain = plain.replaceAll(/&(?:[gl]t|quot|#3[49]|amp);/g, (entity) => ENTITIES.get(entity)!);
  const cleaned = withShortGaps(plain.split("\n").map(cleanLine).join("\n"));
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

function cleanLine(line: string): string {
  const unquoted = line.replace(/^(?: {0,3}> ?)+/, "");
  const unstamped = LOG_PREFIXES.reduce((rest, prefix) => rest.replace(prefix, ""), unquoted);
  return unstamped.replace(/^ {0,12}[│╷╵] ?/, "").trimEnd();
}

const POST_HEADING = /^(?:\[[\w-]+(?:\[bot\])?\]|@?[\w-]+ commented (?:on )?.{3,40})$/;

/** Each post is read by itself, at a cost however short it is. */
const MOST_POSTS = 100;

/** The posts of a thread, the opening one first; of a very long one, the last holds the rest. Anything else is one post. */
export function splitPosts(cleaned: string): string[][] {
  const posts: string[][] = [[]];
  let headings = 0;
  const lines = cleaned.split("\n");
  for (const [index, line] of lines.entries()) {
    const heading =
      POST_HEADING.test(line) &&
      !/^\[(?:snip|redacted|truncated|\d+)\]$/i.test(line) &&
      !lines[index - 1] &&
      !lines[index + 1];
    // Above the first heading there is only the title, unless the opening post has no heading of its own.
    if (!heading) posts.at(-1)!.push(line);
    else if (posts.length < MOST_POSTS && (headings++ > 0 || posts[0]!.filter(Boolean).length > 3)) posts.push([]);
  }
  return posts;
}
