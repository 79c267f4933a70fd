import { error, type Diagnostic, type Operands } from "../../base/index.ts";
import { ADDRESS } from "./address.ts";
import { KNOWN_TITLE, problemOf, titleOfSentence } from "./error-codes.ts";
import { legacyProblem } from "./legacy-errors.ts";
import { FENCE } from "./line.ts";

/** An error that was read from text. It has no range, and its operands hold the source that it quotes. */
export interface PrintedError extends Diagnostic {
  readonly operands: Operands;
  readonly file?: string;
}

/** `Error:` at the start of a line, perhaps in bold or in code, or with its first letters lost in copying. */
const LABEL = /^[\s|*`"]*(?:(?:E?r)?ror|ERROR)\*{0,2}:\*{0,2} +(?<title>\S.*)/;
const TITLE_IN_SENTENCE = new RegExp(
  String.raw`(?:\b[Ee]rror\*{0,2}:\*{0,2} +|:\d+,\d+-[\d,]+: |^[\s\x60*-]*)(?<title>(?:${KNOWN_TITLE.source}).*)`,
);
/** Up to 0.11 an error is one line that starts with the resource. */
const LEGACY =
  /^\s*(?:Error: |[*•] )(?<address>(?:module\.[\w-]+\.)*(?:(?:data\.)?[a-z\d]+_\w+|local|output|var)\.[\w-]+)(?: \(destroy\))?(?:\[\d+\]|\.\d+)?: (?:[\w.]+: )??(?:(?<attribute>[a-z_\d]+): )?(?<title>[^:].*)$/;
const PLACE =
  /(?:^|\s)on (?<file>\S*(?: \S+)??) ?line (?<line>\d+)(?:, in (?<keyword>\w+)(?: "(?<first>[^"]+)")?(?: "(?<second>[^"]+)")?(?<dotted>(?:\.[\w-]+){1,2})?)?[:,]/;
const WITH = new RegExp(String.raw`(?:^|\s)with (${ADDRESS}),`, "u");
const SOURCE = /^[\s|]*\d+: ?(.*)/;
const VALUE = /^[\s|│]*(?<name>[a-z][\w-]*(?:\.[\w*-]+|\[[^\]]*\])*) (?:is|will be|has) (?<is>.+)/;
const RULER = /^[\s|│]*[├|][─-]{6}/;
const END = /^[\s|*]*(?:Error\*{0,2}: |Warning: |#{2,} |╵)|This is a bug in (?:the provider|Terraform)/;
/** Errors that only announce the others, or that a script or a CI system adds after them. */
const WRAPPER =
  /^(?:(?:Terraform|OpenTofu) (?:encountered problems during|exited with)|Process completed with exit|exit status|Job failed|(?:Error [a-z ]+: )?\d+ errors?(?:\(s\))? occurred|Error (?:applying|running|creating) plan|Failed to write plan file|The operation was canceled)/i;
/** How Terraform 0.12 prints an error in the expressions of a provisioner or a connection. */
const ONE_LINE =
  /^\s*Error: (?:Invalid index|Unsupported attribute|Incorrect attribute value type|Invalid template interpolation value): [A-Z]/;
/** A value in Go's syntax can fill a screen. */
const MOST_LINES = 80;
const MOST_SEARCHED = 2000;

/** The errors among lines, from which those of plans have been blanked out. */
export function readErrors(lines: readonly string[]): PrintedError[] {
  const errors: PrintedError[] = [];
  let read = 0;
  for (const [at, line] of lines.entries()) {
    if (line === "") continue;
    const legacy = LEGACY.exec(line)?.groups;
    const heading = legacy
      ? undefined
      : (LABEL.exec(line) ?? (at < read ? null : titleInSentence(line)))?.groups!.title;
    const untitled = legacy || heading || at < read ? undefined : titleOfSentence(line, lines[at + 1] ?? "");
    if (legacy && !WRAPPER.test(legacy.title!))
      errors.push(legacyError(legacy.title!, legacy.address!, legacy.attribute, lines.slice(at + 1, at + 12)));
    if ((!heading && !untitled) || WRAPPER.test(heading ?? "")) continue;
    const [title, rest] = heading ? splitHeading(heading) : [untitled!, ""];
    const start = heading ? at + 1 : startOfUntitled(lines, at, read);
    read = endOfError(lines, at + 1);
    const found = errorOf(title, [...withLineEnds(rest), ...lines.slice(start, read)]);
    const isInProvisioner = !found.file && ONE_LINE.test(line);
    errors.push(isInProvisioner ? { ...found, operands: { ...found.operands, within: "provisioner" } } : found);
  }
  if (!errors.some(({ code }) => code)) errors.push(...unlabelledLegacyErrors(lines));
  return withoutMentions(errors);
}

/** A report often names its error in its title or in a sentence before it shows it. */
function withoutMentions(errors: readonly PrintedError[]): PrintedError[] {
  const isPlaced = ({ address, file, operands }: PrintedError): boolean => !!(address ?? file ?? operands.within);
  const placed = new Set(errors.filter(isPlaced).flatMap(({ title, code }) => [title, code ?? title]));
  const decoded = new Set(errors.flatMap(({ title, code }) => (code ? title : [])));
  const detailed = new Set(errors.flatMap(({ title, detail }) => (detail ? title : [])));
  return errors.filter((each) => {
    const { title, code, detail } = each;
    const isWhole =
      code === "provider-crashed" || (!placed.has(title) && !(code ? placed.has(code) : decoded.has(title)));
    return isPlaced(each) || (isWhole && (!!detail || !detailed.has(title)));
  });
}

/** An error of Terraform 0.11 is one sentence, which people quote without its label, even in a title. */
function unlabelledLegacyErrors(lines: readonly string[]): PrintedError[] {
  if (!lines.some((line) => /\berror/i.test(line))) return [];
  const found = lines.slice(0, MOST_SEARCHED).flatMap((line) => {
    const sentence = line.slice(0, 400).replace(/^[\s#*]+/, "");
    const code = legacyProblem(sentence, "", {})?.code;
    // People write "should be a list" in their own words too.
    return code && code !== "should-be-a-list" ? withProblem(sentence, "", {}, {}, false) : [];
  });
  return [...new Map(found.map((each) => [`${each.code} ${each.operands.name}`, each])).values()];
}

/** Known titles that a sentence about an error puts in quotes. They tell little, so they count only where nothing is pasted. */
export function quotedErrors(lines: readonly string[]): PrintedError[] {
  const titles = lines.slice(0, MOST_SEARCHED).flatMap((line) => {
    const sentence = line.slice(0, 1000);
    if (!/\b(?:errors?|fail(?:s|ed|ing)?)\b/i.test(sentence)) return [];
    return [...sentence.matchAll(/(?<!\w)["`“']([A-Z][^"`”]{10,80}?)\.?["`”'](?!\w)/g)].flatMap(([, quoted]) =>
      KNOWN_TITLE.exec(quoted!)?.[0] === quoted ? quoted! : [],
    );
  });
  return [...new Set(titles)].map((title) => withProblem(title, "", {}, {}, false)).filter(({ code }) => code);
}

/** Without its label, a title counts only where it has a line to itself. */
function titleInSentence(line: string): RegExpExecArray | null {
  const found = TITLE_IN_SENTENCE.exec(line);
  return found &&
    (/rror\*{0,2}:|\d,\d+-[\d,]+: |^\s*- [^:]+: /.test(line) || splitHeading(found.groups!.title!)[1] === "")
    ? found
    : null;
}

/** A title, and what follows it on its line where the line ends were lost. */
function splitHeading(heading: string): [title: string, rest: string] {
  const text = heading.replace(/(?:`|\*\*).*/, "").trimEnd();
  const known = KNOWN_TITLE.exec(text);
  return known?.index === 0 && !text.startsWith("Cycle")
    ? [known[0], text.slice(known[0].length).replace(/^[:;.\s"]+/, "")]
    : [text, ""];
}

/** The rest of an error that was copied without its line ends. Its values show where they were. */
function withLineEnds(rest: string): string[] {
  return rest.includes("├─")
    ? rest.split(/ {2}(?=\d+: |├| *│)(?<! {3})|(?<=│ \S{1,200} is [a-z\d ]{1,60})(?=[A-Z])/)
    : [rest];
}

/** The place and the source stand above the sentence by which an error was recognised. */
function startOfUntitled(lines: readonly string[], at: number, earliest: number): number {
  for (let above = at - 1; above >= Math.max(earliest, at - 14) && !FENCE.test(lines[above]!); above--)
    if (PLACE.test(lines[above]!)) return WITH.test(lines[above - 1] ?? "") ? above - 1 : above;
  // People also copy only the numbered line and the sentence.
  const numbered = [at - 1, at - 2].find((above) => above >= earliest && SOURCE.test(lines[above]!));
  return numbered ?? at;
}

/** An error ends with its box, or else with the first paragraph after its source. */
function endOfError(lines: readonly string[], start: number): number {
  let explained = false;
  for (let at = start; at < Math.min(lines.length, start + MOST_LINES); at++) {
    const line = lines[at]!;
    if (FENCE.test(line) || END.test(line)) return at;
    if (
      line.trim() === "" &&
      explained &&
      (/[.)]$/.test(lines[at - 1]!) || /^(?:\*\*|<|!\[|resource )/.test(lines[at + 1] ?? "")) &&
      !/^(?:Received|Path:)/.test(lines[at + 1] ?? "")
    )
      return at;
    explained ||= /^[\s|]{0,4}[A-Z]/.test(line);
    if (at > start && line.startsWith("panic: ")) return at;
  }
  return Math.min(lines.length, start + MOST_LINES);
}

function legacyError(
  title: string,
  address: string,
  attribute: string | undefined,
  below: readonly string[],
): PrintedError {
  const argument = attribute ?? /^"?(\w+)\.\d/.exec(title)?.[1];
  // A provider's error can go on over the next lines, up to an empty one or the next error.
  const end = below.findIndex((line) => !/^\s*[^\s*`$]/.test(line) || END.test(line));
  const detail = (
    below.find((line) => line.includes("Mismatch reason:")) ?? below.slice(0, end < 0 ? undefined : end).join(" ")
  ).trim();
  // Terraform's own errors about an expression end in "in:", and quote it.
  const source = title.endsWith(" in:") ? below.slice(0, 2).find((line) => line.includes("${")) : undefined;
  return withProblem(title, detail, { address }, { argument, source }, !/ in:$|^Resource '|^At column/.test(title));
}

function errorOf(title: string, body: readonly string[]): PrintedError {
  const source: string[] = [];
  const values: { name: string; is: string }[] = [];
  const sentences: string[] = [];
  let [ruled, isExplained] = [false, false];
  for (const line of body) {
    const value = (ruled || /^\s+[|│] |^\s*[a-z]\w*\.\S+ (?:is|will be|has a) /.test(line)) && VALUE.exec(line)?.groups;
    const quoted =
      SOURCE.exec(line)?.[1] ??
      (source.length === 0 && !isExplained ? /^\s*([\w-]+ += .*)/.exec(line)?.[1] : undefined);
    isExplained ||= /^[\s|]{0,4}[A-Z][a-z]* [a-z]/.test(line);
    ruled = RULER.test(line) || (ruled && line.trim() !== "");
    if (value)
      values.push({
        name: value.name!,
        is: value.is!.replace(/^known only/, "a value that is known only").replace(/^a sensitive value/, "sensitive"),
      });
    else if (quoted !== undefined) source.push(quoted);
    else if (!RULER.test(line) && !line.includes("while calling ")) sentences.push(line.replace(/^[\s|]+/, ""));
  }
  const text = sentences
    .join(" ")
    .replaceAll(/[\s│]+/g, " ")
    .trim();
  const place = PLACE.exec(text);
  const {
    file,
    line,
    keyword,
    dotted,
    first = dotted?.split(".")[1],
    second = dotted?.split(".")[2],
  } = place?.groups ?? {};
  const assigned = /^\s*(?:([\w-]+)\s*=(?!=)|"([\w-]+)":)/.exec(source[0] ?? "")?.findLast(Boolean);
  const output = /^\s*output "([\w-]+)"/.exec(source[0] ?? "")?.[1];
  const instance = WITH.exec(text.slice(0, place?.index ?? 300));
  const address =
    instance?.[1] ??
    (output && `output.${output}`) ??
    (keyword === "locals" ? assigned && `local.${assigned}` : first && blockAddress(keyword!, first, second));
  const header = place ?? (instance?.index === 0 ? instance : undefined);
  const detail = header ? text.slice(header.index + header[0].length).trim() : text;
  const atHeader = /^\s*(?:resource|data|provider) "/.test(source[0] ?? "");
  const called = /while calling (\w+)\(/.exec(body.join("\n"))?.[1];
  return withProblem(
    title,
    detail,
    { address: address || undefined, file: file || undefined, placeLost: line === "0" || undefined },
    { argument: assigned, source: source.join("\n") || undefined, values, by: called, file, within: keyword },
    instance !== null || atHeader,
  );
}

function blockAddress(keyword: string, first: string, second: string | undefined): string {
  return [...(keyword === "resource" ? [] : [keyword === "variable" ? "var" : keyword]), first, second ?? []]
    .flat()
    .join(".");
}

type Whereabouts = Pick<PrintedError, "address" | "file" | "placeLost">;

function withProblem(
  title: string,
  detail: string,
  where: Whereabouts,
  shown: Operands,
  isOfResource: boolean,
): PrintedError {
  const { code, address = where.address, ...operands } = problemOf(title, detail, shown, isOfResource) ?? {};
  const known = Object.entries(operands).filter(([, operand]) => operand !== undefined);
  return { ...error(title, detail), ...where, address, code, operands: { ...shown, ...Object.fromEntries(known) } };
}
