import type { ReactNode } from "react";

/** A lesson's words, with what is in backticks as code. */
export function Words({ text }: { readonly text: string }): ReactNode {
  return text.split("`").map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part));
}

export function Prose({ text }: { readonly text: string }): ReactNode {
  return text.split(/\n{2,}/).map((paragraph, index) => (
    <p key={index}>
      <Words text={paragraph} />
    </p>
  ));
}
