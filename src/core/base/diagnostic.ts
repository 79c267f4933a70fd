import type { ErrorCode, Operands, Problem } from "./problem.ts";
import type { Range } from "./range.ts";

export type * from "./problem.ts";

/** A mistake in the user's input. It is returned beside a result; only a bug or a limit throws. */
export interface Diagnostic {
  readonly severity: "error" | "warning";
  /** Exactly Terraform's title. */
  readonly title: string;
  /** The explanation, in our own words. */
  readonly detail: string;
  readonly range?: Range;
  /** What it means. Rules read this and the operands, never the wording. An error that no rule knows has none. */
  readonly code?: ErrorCode;
  readonly operands?: Operands;
  /** Terraform lost the range and prints "line 0"; `range` still holds the true place, for the editor. */
  readonly placeLost?: boolean;
  /** The resource instance that Terraform names in its "with" line. */
  readonly address?: string;
  /** Ids of the stand-ins that this rests on. With any, it is listed as an assumption, not as Terraform's error. */
  readonly restsOn?: readonly string[];
  /** whyplan cannot simulate this input; real Terraform may well accept it. */
  readonly unsupported?: boolean;
}

export function error(title: string, detail: string, range?: Range, problem?: Problem): Diagnostic {
  if (!problem) return { severity: "error", title, detail, range };
  const { code, ...operands } = problem;
  return { severity: "error", title, detail, range, code, operands };
}

export function warning(title: string, detail: string, range?: Range): Diagnostic {
  return { severity: "warning", title, detail, range };
}

export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some((diagnostic) => diagnostic.severity === "error");
}

/** An error that is Terraform's own, unlike one that rests on a stand-in. */
export function isFailure({ severity, restsOn }: Diagnostic): boolean {
  return severity === "error" && !restsOn?.length;
}
