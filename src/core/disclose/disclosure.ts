import type { Link } from "../session/index.ts";

/** Something that does not go out. It never holds the secret itself. */
export interface Withheld {
  /** A `secret` is replaced by a placeholder, or left out if it is a whole file. Another file is left out for lying `outside` the project or being `unread`. */
  readonly kind: "secret" | "outside" | "unread";
  /** Such as `main.tf line 12`, `the state, aws_db_instance.main.password`, or a file's path. */
  readonly where: string;
  /** Such as `the sensitive variable db_password`. */
  readonly what: string;
}

/** What stays behind, and what comes of that. Like the rest of this file, it is plain data that can leave a worker. */
export interface Withholding {
  readonly withheld: readonly Withheld[];
  /** How the plan, causes and findings of what goes out differ from the real ones, a sentence each. Mostly there are none. */
  readonly differences: readonly string[];
}

export interface Shared extends Withholding {
  readonly link: Link;
}
