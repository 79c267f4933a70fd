import type { Cursor } from "./cursor.ts";

interface Complaint {
  readonly title: string;
  readonly detail: string;
  /** Which occurrences in a file are reported, counting from 0; all of them if absent. */
  readonly reported?: readonly number[];
}

const BITWISE: Complaint = {
  title: "Unsupported operator",
  detail: "There are no bitwise operators. The logical ones are &&, || and !.",
  reported: [0, 1, 2, 3],
};
const CURLY: Complaint = {
  title: "Invalid character",
  detail: 'This is a curly quote, as a word processor or a web page writes it. Replace it with a straight one (").',
};
const LINE_BREAK: Complaint = {
  title: "Invalid multi-line string",
  detail: "A quoted string must end on the line where it starts. Add the closing quote, write \\n, or use a heredoc.",
};
const UNUSED: Complaint = { title: "Invalid character", detail: "This character has no meaning outside a string." };

const COMPLAINTS = new Map<string, Complaint>([
  ["&", BITWISE],
  ["|", BITWISE],
  ["^", BITWISE],
  ["~", BITWISE],
  ["“", CURLY],
  ["”", CURLY],
  ["`", { ...UNUSED, detail: "Backticks do not make a string. Use double quotes or a heredoc.", reported: [0, 2] }],
  ["'", { ...UNUSED, detail: "Single quotes do not make a string. Use double quotes.", reported: [0, 2] }],
  [";", { ...UNUSED, detail: "Line breaks separate arguments, and commas separate items.", reported: [0] }],
  ["\u00A0", { ...UNUSED, detail: "This is a non-breaking space, perhaps from a web page. Type a plain one." }],
  ["\u001B", { ...UNUSED, detail: "This starts a terminal colour code, which is not part of the configuration." }],
]);

/** Terraform reports the characters that it cannot use before it parses anything. */
export function reportStrays(cursor: Cursor): void {
  const seen = new Map<Complaint, number>();
  for (let index = 0; index < cursor.tokens.length; index++) {
    const kind = cursor.tokens.kindAt(index);
    if (kind !== "stray" && kind !== "quoted-newline") continue;
    const token = cursor.tokens.at(index);
    const complaint = token.kind === "stray" ? (COMPLAINTS.get(cursor.textOf(token)) ?? UNUSED) : LINE_BREAK;
    const occurrence = seen.get(complaint) ?? 0;
    seen.set(complaint, occurrence + 1);
    if (complaint.reported?.includes(occurrence) ?? true) cursor.report(complaint.title, complaint.detail, token);
  }
}
