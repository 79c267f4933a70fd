import type { ReactNode } from "react";
import type { FileEdit } from "../../markdown/edit.ts";
import "./edit.css";

const MOST_LINES = 12;

/** What the author changed since the last apply. The source shows only the result. */
export function EditView({ edit }: { readonly edit: readonly FileEdit[] | undefined }): ReactNode {
  return edit?.map(({ file, lines }) => (
    <pre key={file} className="edit">
      <span>Changed in {file} since the last apply:</span>
      {lines.slice(0, MOST_LINES).map((line, index) => {
        const Tag = line.startsWith("+") ? "ins" : "del";
        return <Tag key={index}>{line.replace(/^(.)\s*/, "$1 ")}</Tag>;
      })}
      {lines.length > MOST_LINES && <span>and {lines.length - MOST_LINES} more</span>}
    </pre>
  ));
}
