import type { ParsedFiles } from "../base/index.ts";

/**
 * Spares a series of sessions, each an edit of the one before, the parsing of the files that the edit left alone. A
 * session leaves its parsed files in it, and the next `load` takes them up. It changes no answer.
 */
export class Memory {
  parsedFiles: ParsedFiles | undefined;
}
