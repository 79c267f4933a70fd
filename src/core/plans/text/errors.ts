/** An error as a report shows it. */
export interface ReportedError {
  readonly title: string;
  /** The lines after the title, the excerpt's included, joined. */
  readonly detail: string;
  readonly file?: string;
  /** With its module where the error names that. */
  readonly address?: string;
  readonly attribute?: string;
  /** The quoted lines of source. */
  readonly source: readonly string[];
}

const MODERN = /^[\s|*\x60]*Error: (?<title>.+?)\x60{0,3}$/;
/** Up to 0.11 an error is one line that starts with the resource. */
const LEGACY =
  /^\s*(?:Error: |[*•] )(?<address>(?:module\.[\w-]+\.)*(?:data\.)?[a-z\d]+_\w+\.[\w-]+)(?:\[\d+\]|\.\d+)?: (?:[\w.]+: )??(?:(?<attribute>[a-z_\d]+): )?(?<title>[^:].*)$/;
const PLACE =
  /^[\s|]*on (?<file>.*?) ?line \d+(?:, in (?:(?<mode>resource|data) "(?<type>[\w-]+)" "(?<name>[\w-]+)"|(?<kind>module|output) "(?<label>[\w-]+)")?)?/;
const MOST_LINES = 25;

/** The error that starts at a line. */
export function readError(lines: readonly string[], start: number): ReportedError | undefined {
  const legacy = LEGACY.exec(lines[start]!)?.groups;
  if (legacy) {
    const attribute = legacy.attribute ?? /^"?(\w+)\.\d/.exec(legacy.title!)?.[1];
    return { title: legacy.title!, detail: "", address: legacy.address, attribute, source: [] };
  }
  const title = MODERN.exec(lines[start]!)?.groups?.title;
  if (!title) return undefined;
  const following = lines.slice(start + 1, start + MOST_LINES);
  const stop = following.findIndex((line) => /^[\s|]*(?:Error: |Warning: |```|#{2,} )/.test(line));
  const body = stop < 0 ? following : following.slice(0, stop);
  const place = body
    .slice(0, 6)
    .map((line) => PLACE.exec(line)?.groups)
    .find(Boolean);
  const source = body.flatMap((line) => /^[\s|]*\d+: (.*)/.exec(line)?.[1] ?? []);
  const detail = body.join(" ").replaceAll(/\s+/g, " ").trim();
  const block = place?.type && `${place.mode === "data" ? "data." : ""}${place.type}.${place.name}`;
  return {
    title,
    detail,
    file: place?.file || undefined,
    address: /^with (\S+),/.exec(detail)?.[1] ?? block ?? (place?.kind && `${place.kind}.${place.label}`),
    attribute:
      /value for attribute "(\w+)"/.exec(detail)?.[1] ??
      /^\s*([\w-]+)\s*=/.exec(source[0] ?? "")?.[1] ??
      /^(?:Insufficient|Too many) (\w+) blocks/.exec(title)?.[1],
    source,
  };
}

/** The titles of the errors that people quote by a sentence of their text alone. */
const UNTITLED: readonly (readonly [RegExp, string])[] = [
  [/Inappropriate value for attribute/, "Incorrect attribute value type"],
  [/The "count" value depends on/, "Invalid count argument"],
  [/The "for_each" (?:value depends on|map includes|set includes)/, "Invalid for_each argument"],
  [/does not have any indices|Elements of a set are identified/, "Invalid index"],
];

/** An error of which a line holds a part. `known` are those that were read before it. */
export function readUntitledError(
  lines: readonly string[],
  start: number,
  known: readonly ReportedError[],
): ReportedError | undefined {
  const [sentence, title] = UNTITLED.find(([pattern]) => pattern.test(lines[start]!)) ?? [];
  if (!sentence || known.findLast(({ detail }) => sentence.test(detail))) return undefined;
  return readError([`Error: ${title}`, ...lines.slice(start, start + 4)], 0);
}

/** One line of the warning that Terraform logs when it tolerates a result that differs from the plan. */
export interface ReportedLoss {
  readonly address: string;
  readonly attribute: string;
  readonly problem: string;
}

export function readLosses(lines: readonly string[], start: number): ReportedLoss[] {
  const address = /produced an unexpected new value for (\S+), but we are tolerating/.exec(lines[start]!)?.[1];
  if (!address) return [];
  const body = lines.slice(start + 2, start + 200);
  const stop = body.findIndex((line) => !/^\s*- \./.test(line));
  return (stop < 0 ? body : body.slice(0, stop)).flatMap((line) => {
    const [, attribute, problem] =
      /- \.(\w+)\S*: (.*has vanished|was cty\.\w+Val\((?!""|cty\.).*but now null)/.exec(line) ?? [];
    return attribute && problem ? [{ address, attribute, problem }] : [];
  });
}
