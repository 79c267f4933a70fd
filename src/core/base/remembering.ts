const MOST_TEXTS = 2_000;
const LONGEST_TEXT = 2_000;

/** Makes a function of a text answer again from memory. It forgets all when it holds many, and never keeps a long one. */
export function remembering<Answer>(ask: (text: string) => Answer): (text: string) => Answer {
  const answers = new Map<string, Answer>();
  return (text) => {
    const known = answers.get(text);
    if (known !== undefined || answers.has(text)) return known as Answer;
    const answer = ask(text);
    if (answers.size === MOST_TEXTS) answers.clear();
    if (text.length <= LONGEST_TEXT) answers.set(text, answer);
    return answer;
  };
}

/** What was worked out for each object against a schema. Only the last schema counts, since it seldom changes. */
export class PerSchema<Result> {
  private readonly kept = new WeakMap<object, { readonly schema: object; readonly result: Result }>();

  get(subject: object, schema: object, compute: () => Result): Result {
    let known = this.kept.get(subject);
    if (known?.schema !== schema) this.kept.set(subject, (known = { schema, result: compute() }));
    return known.result;
  }
}
