import { useEffect, useMemo, useState, type MouseEvent, type ReactNode } from "react";
import { holdsCodeBlock } from "../../markdown/mark.ts";
import { currentShare, siteAddress } from "../share/link.ts";
import { reportFailure } from "../store/notices.ts";
import { currentBookmark, useSteps } from "../store/steps.ts";
import { useView } from "../store/view.ts";
import { NO_WORK, useWork } from "../store/work.ts";
import { useAuthor, useEdited } from "./opening.ts";

const PAUSE_MS = 250;
const handleFailure = reportFailure("The link to the full page could not be made.");

/** What the author gave is public already. Once the reader has typed, it leaves as any shared work does. */
async function addressOf(edited: boolean, moved: boolean): Promise<string> {
  const { work } = useAuthor.getState();
  if (work === NO_WORK) return siteAddress();
  if (!edited && !moved && !holdsCodeBlock(location.hash)) return siteAddress() + location.hash;
  const { scenario, title, note } = work;
  const link = edited ? (await currentShare()).link : { scenario, title, note, ...currentBookmark() };
  const { linkUrl } = await import("../share/encode.ts");
  return linkUrl(siteAddress(), link);
}

export function FullPageLink(): ReactNode {
  const { work, opening } = useWork();
  const edited = useEdited();
  const output = useView((view) => view.output);
  const step = useSteps(() => JSON.stringify(currentBookmark().step));
  const moved =
    useSteps((state) => state.subject !== opening.step || state.stepKey !== opening.step?.step) ||
    output !== (opening.view ?? "plan");
  const wanted = useMemo(() => ({ work, output, step }), [work, output, step]);
  const [made, setMade] = useState<{ readonly wanted: object; readonly href: string }>();

  // Writing a link takes code that the first step does without.
  const [approached, setApproached] = useState(!holdsCodeBlock(location.hash));
  useEffect(() => {
    for (const type of ["pointerover", "focusin"]) addEventListener(type, () => setApproached(true), { once: true });
  }, []);

  useEffect(() => {
    if (!approached) return undefined;
    let current = true;
    const make = (): void =>
      void addressOf(edited, moved).then((href) => current && setMade({ wanted, href }), handleFailure);
    const timer = setTimeout(make, edited ? PAUSE_MS : 0);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [approached, wanted, edited, moved]);

  /** A click straight after a key must not follow the link of the text before it. */
  function handleClick(event: MouseEvent): void {
    if (made?.wanted === wanted) return;
    event.preventDefault();
    addressOf(edited, moved).then((href) => open(href, "_blank", "noreferrer"), handleFailure);
  }

  return (
    <a href={made?.href ?? siteAddress()} target="_blank" rel="noreferrer" onClick={handleClick}>
      Edit in the full page ↗
    </a>
  );
}
