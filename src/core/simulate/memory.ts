import { Comparer, hasErrors, Memos } from "../base/index.ts";
import { Draft, type Configuration } from "../config/index.ts";

/**
 * Makes a series of sessions quick, where each is an edit of the one before: only what the edit touches is planned
 * again. The answers are those of a session without it.
 *
 * The sessions share their ranges, which move with the text. So once a session has planned, those before it and all that
 * they returned are spent: copy first what must last.
 */
export class Memory {
  private readonly draft = new Draft();
  private memos = new Memos();
  private surroundings: unknown;

  /**
   * For an engine. `surroundings` is whatever its steps depend on without naming it. Half-typed text is left as it is,
   * so that all is still there once it is whole again.
   *
   * @internal
   */
  revise(loaded: Configuration, surroundings: unknown): { configuration: Configuration; memos?: Memos } {
    if (hasErrors(loaded.diagnostics)) return { configuration: loaded };
    if (!new Comparer().identical(this.surroundings, surroundings)) this.memos = new Memos();
    this.surroundings = surroundings;
    return { configuration: this.draft.revise(loaded), memos: this.memos };
  }
}
