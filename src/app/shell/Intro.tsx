import type { ReactNode } from "react";
import { useWork } from "../store/work.ts";

/** What the author of a link wrote. It is always plain text. */
export function Intro(): ReactNode {
  const title = useWork(({ work }) => work.title);
  const note = useWork(({ work }) => work.note);
  if (!title && !note) return null;
  return (
    <div className="intro" tabIndex={(note?.length ?? 0) > 200 ? 0 : undefined}>
      {title && <h2>{title}</h2>}
      {note && <p>{note}</p>}
    </div>
  );
}
