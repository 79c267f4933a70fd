interface Parse {
  readonly texts: readonly string[];
  readonly result: unknown;
}

/** What was read out of a scenario's texts. Loading and planning both need it, and so may the scenario after an edit. */
export class ParsedFiles {
  private readonly own = new Map<string, Parse>();
  private readonly earlier: ReadonlyMap<string, Parse> | undefined;

  /** Of the `earlier` ones, only what is asked for again is handed on to the next, so nothing piles up. */
  constructor(earlier?: ParsedFiles) {
    this.earlier = earlier?.own;
  }

  /** `parse` must depend on nothing but `texts` and what `key` names. */
  get<Result>(key: string, texts: readonly string[], parse: () => Result): Result {
    const known = this.own.get(key) ?? this.earlier?.get(key);
    const isSame = known?.texts.length === texts.length && texts.every((text, index) => text === known.texts[index]);
    const found = isSame ? known : { texts, result: parse() };
    this.own.set(key, found);
    return found.result as Result;
  }
}
