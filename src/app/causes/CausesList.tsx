import type { ReactNode } from "react";
import type { Counts } from "../../core/light.ts";
import { FindingDetails } from "../findings/FindingDetails.tsx";
import { ShortList } from "../findings/ShortList.tsx";
import { showStory } from "../steps/telling.ts";
import { chooseCause, useChosenCause } from "../store/cause.ts";
import { storyId } from "../store/steps.ts";
import { classes } from "../widgets/classes.ts";
import { counted } from "../widgets/counted.ts";
import type { CauseHeading } from "../../views/explained.ts";
import "./causes.css";

interface Props {
  readonly causes: readonly CauseHeading[];
  /** The ids of the causes that are findings too. */
  readonly surprising: ReadonlySet<string>;
  /** The id of the one that is spelt out. */
  readonly open: string | undefined;
  readonly readOnly?: boolean;
}

/** The causes of the plan's changes, most harmful first. Those that change only tags are folded, unless no other is left. */
export function CausesList({ causes, surprising, open, readOnly }: Props): ReactNode {
  const isNoise = (cause: CauseHeading): boolean => cause.tagNoise && !surprising.has(storyId(cause));
  const telling = causes.filter((cause) => !isNoise(cause));
  const noise = telling.length > 0 ? causes.filter(isNoise) : [];
  const row = (cause: CauseHeading): ReactNode => {
    const id = storyId(cause);
    return <CauseRow key={id} cause={cause} isFinding={surprising.has(id)} isOpen={id === open} readOnly={readOnly} />;
  };
  return (
    <>
      <ShortList label="Causes" items={telling.length > 0 ? telling : causes} row={row} />
      {noise.length > 0 && (
        <details className="tag-noise">
          <summary>
            Only tags: {counted(noise.length, "cause")},{" "}
            {counted(new Set(noise.flatMap(({ changes }) => changes)).size, "change")}
          </summary>
          <ShortList label="Causes that change only tags" items={noise} row={row} />
        </details>
      )}
    </>
  );
}

interface RowProps {
  readonly cause: CauseHeading;
  readonly isFinding: boolean;
  readonly isOpen: boolean;
  readonly readOnly?: boolean;
}

function CauseRow({ cause, isFinding, isOpen, readOnly }: RowProps): ReactNode {
  const isChosen = useChosenCause() === cause;

  function handleChoose(): void {
    chooseCause(isChosen ? undefined : cause);
    if (!isChosen) showStory(cause);
  }

  return (
    <li
      className={classes("cause", isFinding && "finding", isFinding && isOpen && "callout", isChosen && "chosen")}
      data-kind={cause.kind}
    >
      <button
        type="button"
        className="cause-head"
        aria-pressed={isChosen}
        title={isChosen ? "Show the whole plan again" : "Show only its changes, and how they follow from it"}
        onClick={handleChoose}
      >
        <strong>{cause.title}</strong>
        <span className="counts">
          {cause.losesData.length > 0 && <span className="count loss">loses data</span>}
          <CountsView counts={cause.counts} />
        </span>
      </button>
      {isOpen && <FindingDetails finding={cause} readOnly={readOnly} />}
    </li>
  );
}

const COUNTED: readonly (readonly [keyof Counts, string])[] = [
  ["destroy", "destroyed"],
  ["replace", "replaced"],
  ["update", "updated"],
  ["create", "created"],
  ["read", "read later"],
  ["other", "only in the state"],
];

function CountsView({ counts }: { readonly counts: Counts }): ReactNode {
  return COUNTED.filter(([name]) => counts[name] > 0).map(([name, word]) => (
    <span key={name} className={classes("count", name)}>
      {counts[name].toLocaleString("en-US")} {word}
    </span>
  ));
}
