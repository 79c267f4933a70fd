import { useCallback, useState, type ReactNode } from "react";
import type { ShapeChange } from "../../core/internal.ts";
import { useAnswer } from "../store/answer.ts";
import { Answered } from "../widgets/Answered.tsx";
import { counted } from "../widgets/counted.ts";
import { Select } from "../widgets/Select.tsx";
import type { Catalogue } from "../worker/browsing.ts";
import type { Question } from "../store/scheduler.ts";
import { MOST_ROWS, type Wanted } from "./TypeHistory.tsx";

interface Props {
  readonly releases: Catalogue["releases"];
  readonly onOpen: (wanted: Wanted) => void;
}

/** Which attributes are a list in one release and a set in another. */
export function ShapeChanges({ releases, onOpen }: Props): ReactNode {
  const providers = [...releases].flatMap(([name, { length }]) => (length > 1 ? name : []));
  const [asked, setAsked] = useState<{ provider: string; from?: string; to?: string }>({
    provider: providers[0] ?? "",
  });
  const [search, setSearch] = useState("");
  const known = releases.get(asked.provider) ?? [];
  const { provider, from = known[0] ?? "", to = known.at(-1) ?? "" } = asked;
  const answer = useAnswer(
    useCallback<Question<ShapeChange[]>>(
      (api) => api.browsing.changedShapes(provider, from, to, search),
      [provider, from, to, search],
    ),
  );
  return (
    <>
      <div className="row">
        <Select
          label="Provider"
          options={providers}
          value={provider}
          onChange={(name) => setAsked({ provider: name })}
        />
        from{" "}
        <Select
          label="From release"
          options={known}
          value={from}
          onChange={(release) => setAsked({ ...asked, from: release })}
        />
        to{" "}
        <Select
          label="To release"
          options={known}
          value={to}
          onChange={(release) => setAsked({ ...asked, to: release })}
        />
        <input
          type="search"
          className="grow"
          aria-label="Search types and attributes"
          placeholder="Search"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
      </div>
      <Answered answer={answer}>
        {(changes) => (
          <>
            <p className="hint" role="status">
              {counted(changes.length, "attribute")} changed between list and set
              {changes.length > MOST_ROWS && `; here are the first ${MOST_ROWS}`}.
            </p>
            <ul className="plain changes">
              {changes.slice(0, MOST_ROWS).map((change) => {
                const type = (change.mode === "data" ? "data." : "") + change.type;
                return (
                  <li key={`${type}.${change.path}`}>
                    <button type="button" className="link code" onClick={() => onOpen({ type, search: change.path })}>
                      {type}.{change.path}
                    </button>
                    <span className="badge">
                      {change.from} → {change.to}
                    </span>
                  </li>
                );
              })}
            </ul>
          </>
        )}
      </Answered>
    </>
  );
}
