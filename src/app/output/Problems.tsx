import type { ReactNode } from "react";
import { retry, useResults, useStale } from "../store/results.ts";
import "./problems.css";

/** Says why the simulator gave no answer. While it has given one, `children` take that place. */
export function Problems({ children }: { readonly children?: ReactNode }): ReactNode {
  const failure = useResults((results) => results.failure);
  const noPlan = useStale() ? "This plan is stale." : "There is no plan yet.";
  return (
    <div className="problems" role="status">
      {failure ? (
        <div className="callout problem row">
          <p className="grow">
            <strong>{failure.during === "explain" ? "No findings could be made." : noPlan}</strong> {failure.message}{" "}
            Your text is unharmed.
          </p>
          <button type="button" onClick={retry}>
            Try again
          </button>
        </div>
      ) : (
        children
      )}
    </div>
  );
}
