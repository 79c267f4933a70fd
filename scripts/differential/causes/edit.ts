/** One configuration, one edit to it, and the cause that its plan should be given. */
export interface KnownEdit {
  /** What was done, for the tally. */
  readonly about: string;
  /** Texts by path. Every path, and every name in the root module, begins with the case's name. */
  readonly before: Readonly<Record<string, string>>;
  readonly after: Readonly<Record<string, string>>;
  /** A flag for `terraform plan`. */
  readonly flag?: string;
  /** A shell command to run between apply and plan. */
  readonly meanwhile?: string;
  readonly expected: Expected;
}

export interface Expected {
  /** The first cause has one of these kinds, and no cause or finding has a kind outside them and `besides`. */
  readonly kinds: readonly string[];
  readonly besides?: readonly string[];
  /** Its address, attribute, title or summary holds each of these. */
  readonly names: readonly string[];
}
