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
