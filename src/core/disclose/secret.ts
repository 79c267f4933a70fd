/** A value that must not go out. */
export interface Secret {
  readonly value: string;
  /** What makes it one, for the list of what was withheld: `the sensitive variable db_password`. */
  readonly what: string;
  /**
   * It is one of several things that a secret is made from, such as the user name in a connection string. It is
   * replaced where it was found, and elsewhere only if it looks random.
   */
  readonly isPiece?: boolean;
}

/** A secret, and the stretch of a text that spells it. */
export interface SecretSpan extends Secret {
  readonly start: number;
  readonly end: number;
  /** Spells another value as this one is spelt, with its quotes and escapes. Absent where the text is the value. */
  readonly spell?: (value: string) => string;
}
