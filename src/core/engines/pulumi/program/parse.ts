import type { parser } from "@lezer/javascript";
import { checkLimit } from "../../../base/index.ts";

export type Grammar = typeof parser;

/** With two fields that Lezer does not declare. Each symbol on a stack takes three numbers. */
interface Run extends ReturnType<Grammar["startParse"]> {
  readonly recovering?: number;
  readonly stacks?: readonly { readonly stack: readonly number[] }[];
}

/** No construct holds more on the parser's stack for one level of nesting. */
const SYMBOLS_PER_LEVEL = 5;
const MOST_RECOVERY = 20_000;

/** A step copies the stack, and tries tokens that may run to the end of the text. */
function recoveryCost(symbols: number, unread: number): number {
  return 20 + symbols + unread / 250;
}

/**
 * Recovery from errors is needed, since the grammar lacks some of TypeScript's types. But it is slow,
 * so a text with many errors is read only as far as `stoppedAt`.
 */
export function parse(
  grammar: Grammar,
  text: string,
): { tree: ReturnType<Grammar["parse"]>; stoppedAt: number | null } {
  const run: Run = grammar.startParse(text);
  for (let recovery = 0; ;) {
    const tree = run.advance();
    if (tree) return { tree, stoppedAt: run.stoppedAt };
    const symbols = run.stacks![0]!.stack.length / 3;
    checkLimit("nesting", symbols / SYMBOLS_PER_LEVEL);
    if (run.recovering) recovery += recoveryCost(symbols, text.length - run.parsedPos);
    if (recovery > MOST_RECOVERY && run.stoppedAt === null) run.stopAt(run.parsedPos);
  }
}
