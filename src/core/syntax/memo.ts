const MOST_FILES = 2_000;
const MOST_CHARACTERS = 4_000_000;

/** The last parse of each file, so that a keystroke costs only the file that it changed. The oldest go first. */
export class ParseMemo<Result> {
  private readonly entries = new Map<string, { readonly text: string; readonly result: Result }>();
  private characters = 0;

  has(key: string): boolean {
    return this.entries.has(key);
  }

  get(key: string, text: string, parse: (last: Result | undefined) => Result): Result {
    const last = this.entries.get(key);
    const entry = last?.text === text ? last : { text, result: parse(last?.result) };
    this.forget(key);
    this.entries.set(key, entry);
    this.characters += text.length;
    while (this.entries.size > MOST_FILES || this.characters > MOST_CHARACTERS) {
      this.forget(this.entries.keys().next().value!);
    }
    return entry.result;
  }

  private forget(key: string): void {
    this.characters -= this.entries.get(key)?.text.length ?? 0;
    this.entries.delete(key);
  }
}
