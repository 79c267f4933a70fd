import type { ReactNode } from "react";
import { CausesList } from "../causes/CausesList.tsx";
import { useResults, useStale } from "../store/results.ts";
import { storyId } from "../store/steps.ts";
import { useView } from "../store/view.ts";
import { useWork } from "../store/work.ts";
import { classes } from "../widgets/classes.ts";
import { counted } from "../widgets/counted.ts";
import type { Explained, FindingHeading } from "../../views/explained.ts";
import { FindingDetails, StepsButton } from "./FindingDetails.tsx";
import { harmsIn, useOpenId } from "./open-finding.ts";
import { ShortList } from "./ShortList.tsx";
import "./findings.css";

interface Props {
  /** Leaves out the fixes, which change the scenario. */
  readonly readOnly?: boolean;
}

export function FindingsPanel({ readOnly }: Props): ReactNode {
  const explained = useResults((results) => results.explained);
  const stale = useStale();
  return (
    <section className="findings" aria-label="Findings" tabIndex={-1} hidden={stale}>
      {explained && <Lists explained={explained} readOnly={readOnly} />}
    </section>
  );
}

/** A finding that is the cause of changes stands once, among the causes. The list with the first finding leads. */
function Lists({ explained, readOnly }: Props & { readonly explained: Explained }): ReactNode {
  const { findings, causes, checked } = explained;
  const openId = useOpenId();
  const inLesson = useWork(({ work }) => work.lesson !== undefined);
  const guessing = useView(({ guess }) => guess === undefined) && inLesson && !readOnly;
  const causeIds = new Set(causes.map(storyId));
  const harms = harmsIn(explained);
  const first = findings[0] && storyId(findings[0]);
  const open = guessing ? undefined : openId;
  const lists = [
    <ShortList
      key="findings"
      label="What would surprise"
      items={findings.filter((finding) => !causeIds.has(storyId(finding)))}
      row={(finding, index) => (
        <Card key={index} finding={finding} isOpen={storyId(finding) === open} readOnly={readOnly} />
      )}
    />,
    <CausesList key="causes" causes={causes} surprising={harms} open={open} readOnly={readOnly} />,
  ];
  return (
    <>
      {findings.length > 1 && (
        <p className="hint">
          {counted(findings.length, "finding")}
          {harms.size > 1 && ". Choose a cause to see its changes, and how they follow from it."}
        </p>
      )}
      {first && causeIds.has(first) ? lists.toReversed() : lists}
      {findings.length === 0 && <p className="hint">{checked?.text ?? "Nothing was examined."}</p>}
    </>
  );
}

function Card({
  finding,
  isOpen,
  readOnly,
}: Props & { readonly finding: FindingHeading; readonly isOpen: boolean }): ReactNode {
  return (
    <li className={classes("finding", isOpen && "callout")} data-kind={finding.kind}>
      <p className="finding-text">
        <strong>{finding.title}</strong> <span className="hint">{finding.address}</span>
      </p>
      {isOpen ? <FindingDetails finding={finding} readOnly={readOnly} /> : <StepsButton finding={finding} />}
    </li>
  );
}
