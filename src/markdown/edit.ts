import { structuredPatch } from "diff";
import type { Scenario } from "../core/light.ts";

/** What was changed in one file since the last apply: lines that begin with `+` or `-`. */
export interface FileEdit {
  readonly file: string;
  readonly lines: readonly string[];
}

/** Lines that are blank, or were only aligned anew, are left out. */
export function editSince(earlier: Scenario["files"], { files }: Scenario): FileEdit[] {
  const unaligned = (text = ""): string => text.replaceAll(/ {2,}=/g, " =");
  return Object.entries(earlier).flatMap(([file, before]) => {
    const { hunks } = structuredPatch(file, file, unaligned(before), unaligned(files[file]), "", "", { context: 0 });
    const lines = hunks.flatMap((hunk) => hunk.lines).filter((line) => /^[-+]\s*\S/.test(line));
    return lines.length > 0 ? { file, lines } : [];
  });
}
