import type { Scenario } from "../session/index.ts";

/** Something that does not go out. It never holds the secret itself. */
export interface Withheld {
  /** A `secret` is replaced by a placeholder. A file is left out, for lying `outside` the project or being `unread`. */
  readonly kind: "secret" | "outside" | "unread";
  /** Such as `main.tf line 12`, `the state, aws_db_instance.main.password`, or a file's path. */
  readonly where: string;
  /** Such as `the sensitive variable db_password`. */
  readonly what: string;
}

/** What goes out, and what does not. It is plain data that can leave a worker. */
export interface Disclosed {
  /** For links and zips: with its releases resolved, placeholders for its secrets, and only the files that may travel. */
  readonly scenario: Scenario;
  readonly title?: string;
  readonly note?: string;
  readonly withheld: readonly Withheld[];
  /** How the plan, causes and findings of `scenario` differ from the real ones, a sentence each. Mostly there are none. */
  readonly differences: readonly string[];
}
