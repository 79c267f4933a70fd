import type { ReactNode } from "react";
import { lessonFragment } from "../drafts/fragment.ts";
import { useWork } from "../store/work.ts";

const IN_EMBED = new URLSearchParams(location.search).has("embed");

/** A link to the lesson about a kind of finding or cause. Every kind has one, and it answers to the kind's name. */
export function LessonLink({ kind }: { readonly kind: string }): ReactNode {
  const isOpen = useWork(({ work, opening }) => work.lesson !== undefined && opening.step?.kind === kind);
  if (isOpen) return null;
  return (
    <a
      className="hint"
      href={(IN_EMBED ? location.pathname : "") + lessonFragment(kind)}
      target={IN_EMBED ? "_blank" : undefined}
      rel="noreferrer"
    >
      Lesson on this
    </a>
  );
}
