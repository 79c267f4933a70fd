import { useCallback, type ReactNode } from "react";
import { useAnswer } from "../store/answer.ts";
import { Answered } from "../widgets/Answered.tsx";
import type { MemberRow, TypeTable } from "../worker/browsing.ts";
import type { Question } from "../store/scheduler.ts";

export interface Wanted {
  /** As in a reference: `aws_vpc`, `data.aws_vpc`. */
  readonly type: string;
  readonly search: string;
}

interface Props {
  readonly wanted: Wanted;
  readonly typesInUse: readonly string[];
  readonly onChange: (wanted: Wanted) => void;
}

export const MOST_ROWS = 300;

export function TypeHistory({ wanted: { type, search }, typesInUse, onChange }: Props): ReactNode {
  const answer = useAnswer(
    useCallback<Question<TypeTable | undefined>>(
      (api) =>
        api.browsing.typeTable(type.startsWith("data.") ? "data" : "managed", type.replace(/^data\./, "").trim()),
      [type],
    ),
  );
  return (
    <>
      <div className="row">
        <input
          className="code type-name"
          aria-label="Resource type"
          placeholder="aws_instance, data.aws_ami"
          list="types-in-use"
          spellCheck={false}
          value={type}
          onChange={(event) => onChange({ type: event.target.value, search })}
        />
        <datalist id="types-in-use">
          {typesInUse.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
        <input
          type="search"
          className="grow"
          aria-label="Filter attributes"
          placeholder="Filter attributes"
          value={search}
          onChange={(event) => onChange({ type, search: event.target.value })}
        />
      </div>
      <Answered answer={answer} absent="This release has no type of that name.">
        {({ release, rows }) => (
          <Members
            release={release}
            rows={rows.filter(({ path, summary }) => `${path} ${summary}`.includes(search.trim().toLowerCase()))}
          />
        )}
      </Answered>
    </>
  );
}

function Members({ release, rows }: TypeTable): ReactNode {
  return (
    <table>
      <thead>
        <tr>
          <th>Attribute</th>
          <th>In {release}, and across releases</th>
        </tr>
      </thead>
      <tbody>
        {rows.slice(0, MOST_ROWS).map((row) => (
          <Member key={row.path} {...row} />
        ))}
        {rows.length > MOST_ROWS && (
          <tr>
            <td colSpan={2}>and {rows.length - MOST_ROWS} more, which the filter finds</td>
          </tr>
        )}
      </tbody>
    </table>
  );
}

function Member({ path, summary, history }: MemberRow): ReactNode {
  return (
    <tr>
      <th scope="row">
        <code>{path}</code>
      </th>
      <td>
        {summary}
        {history.map((era) => (
          <p key={era.releases} className="hint">
            <span className="badge">{era.releases}</span> {era.summary}
          </p>
        ))}
      </td>
    </tr>
  );
}
