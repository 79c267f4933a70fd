import { joinLines } from "../../internal.ts";
import { sessionFor } from "../../session/simulate.testing.ts";

/** Plans the text of main.tf, or files by path, and gives what a person would see. */
export async function plan(files, rest = {}, options = {}) {
  const session = await sessionFor(files, rest, options);
  const result = session.plan();
  const text = joinLines(result.lines);
  return {
    ...result,
    session,
    text,
    headings: [...text.matchAll(/^ {2}# ((?!\().*)$/gm)].map(([, heading]) => heading),
    errors: [...text.matchAll(/^Error: (.*)$/gm)].map(([, title]) => title),
    standIns: Object.fromEntries(
      result.assumptions.filter(({ standIn }) => standIn).map(({ id, standIn }) => [id, standIn]),
    ),
    value: (expression) => session.evaluate(expression).value?.text,
  };
}

/** The state that applying a configuration leaves. */
export async function applied(files, rest = {}) {
  const { session, text } = await plan(files, rest);
  const result = session.apply();
  if (!result || result.failed) throw new Error(result ? joinLines(result.lines) : text);
  return result.state;
}

export function withState(text, state) {
  return { "main.tf": text, "terraform.tfstate": typeof state === "string" ? state : JSON.stringify(state) };
}
