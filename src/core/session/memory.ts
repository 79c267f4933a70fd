import { Comparer, hasErrors, Memos } from "../base/index.ts";
import { Draft, type Configuration, type Parse } from "../config/index.ts";

/** What an engine plans from. `surroundings` is whatever its steps depend on without naming it. */
export type Recall = (
  load: (parse?: Parse) => Configuration,
  surroundings: unknown,
) => { readonly configuration: Configuration; readonly memos?: Memos };

/**
 * Makes a series of sessions quick, where each is an edit of the one before: only what the edit touches is planned
 * again. The answers are those of a session without it.
 *
 * The sessions share their ranges, which move with the text. So once a session has planned, the ranges in all that
 * earlier ones return are out of date: copy first what must last.
 */
export class Memory {
  /** The units of work in the last plan that was asked why, if none since has been much larger. */
  explainedWork: number | undefined;
  private readonly draft = new Draft();
  private memos = new Memos();
  private surroundings: unknown;
  private holder: Recall | undefined;

  /** A session calls this when it is opened. Those before it then do without, so that they cannot disturb it. */
  claim(): Recall {
    const recall: Recall = (load, surroundings) => {
      if (this.holder !== recall) return { configuration: load() };
      const configuration = this.draft.follow(load);
      // Half-typed text seems to have other surroundings, and must not make it forget.
      if (hasErrors(configuration.diagnostics)) return { configuration };
      if (!new Comparer().identical(this.surroundings, surroundings)) this.memos = new Memos();
      this.surroundings = surroundings;
      return { configuration, memos: this.memos };
    };
    return (this.holder = recall);
  }
}
