import { append, compareText } from "../../base/index.ts";
import { errorList } from "../../config/terraform011/index.ts";
import type { Diagnostic011, Plan011 } from "../../engines/terraform011/index.ts";
import type { Release } from "../../releases/index.ts";
import { BLANK, plainLine, type Line } from "../line.ts";
import { wrapped } from "../wrap.ts";

/** Terraform's message, and whyplan's explanation of it. */
interface Notice {
  readonly message: string;
  readonly details: readonly string[];
}

/** These releases give no places. An error that rests on a stand-in is not printed. */
export function renderDiagnostics011({ diagnostics, failedIn, failedInRefresh }: Plan011, release: Release): Line[] {
  const own = diagnostics.filter(({ restsOn }) => !restsOn);
  const warnings = noticesOf(own.filter(({ severity }) => severity === "warning"));
  const errors = own.filter(({ severity }) => severity === "error");
  const stage = failedInRefresh ? "Error refreshing state" : "Error running plan";
  const notices = failedIn === "plan" ? [joined(stage, noticesOf(hidingValidation(errors)))] : noticesOf(errors);
  const paragraphs = release.does("labelsEachError")
    ? [...warnings.map((notice) => labelled("warning", notice)), ...notices.map((notice) => labelled("error", notice))]
    : [bulleted("Warnings:", warnings), failedIn === "plan" ? paragraph(notices[0]!) : bulleted("Errors:", notices)];
  return paragraphs.flatMap((lines) => (lines.length > 0 ? [BLANK, ...lines] : [])).slice(1);
}

/** During the plan walk, any other error hides what providers have refused, though that may be its very cause. */
function hidingValidation(errors: readonly Diagnostic011[]): readonly Diagnostic011[] {
  const others = errors.filter(({ fromValidation }) => !fromValidation);
  return others.length > 0 ? others : errors;
}

/** The failures of one resource's instances make one list. What providers refuse comes last, sorted. */
function noticesOf(diagnostics: readonly Diagnostic011[]): Notice[] {
  const groups = new Map<string | Diagnostic011, Notice[]>();
  const inOrder = diagnostics.toSorted((a, b) =>
    a.fromValidation && b.fromValidation
      ? compareText(a.title, b.title)
      : Number(!!a.fromValidation) - Number(!!b.fromValidation),
  );
  for (const diagnostic of inOrder) {
    const key = diagnostic.group ?? diagnostic;
    append(groups, key, { message: diagnostic.title, details: [diagnostic.detail] });
  }
  return [...groups].map(([key, notices]) => (typeof key === "string" ? joined(key, notices) : notices[0]!));
}

function joined(owner: string, notices: readonly Notice[]): Notice {
  return {
    message: `${owner}: ${errorList(notices.map(({ message }) => message))}`,
    details: notices.flatMap(({ details }) => details),
  };
}

function paragraph({ message, details }: Notice): Line[] {
  const explanations = [...new Set(details)].flatMap((detail) => (detail ? [BLANK, ...wrapped(detail)] : []));
  return [...message.split("\n").map((row) => plainLine(row)), ...explanations];
}

function labelled(severity: "error" | "warning", notice: Notice): Line[] {
  const [first, ...rest] = paragraph(notice);
  const label = { text: severity === "error" ? "Error: " : "Warning: ", style: severity };
  return [{ spans: [label, ...first!.spans.map((span) => ({ ...span, style: "heading" as const }))] }, ...rest];
}

function bulleted(heading: string, notices: readonly Notice[]): Line[] {
  if (notices.length === 0) return [];
  return [
    plainLine(heading, "heading"),
    BLANK,
    ...notices.flatMap((notice) => paragraph({ ...notice, message: `  * ${notice.message}` })),
  ];
}
