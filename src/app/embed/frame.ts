import { useResults } from "../store/results.ts";
import { useSteps } from "../store/steps.ts";
import { chooseTheme } from "../store/theme.ts";
import { useWork } from "../store/work.ts";
import { renewOpening, useAuthor } from "./opening.ts";

// The embed's side of the talk with the page that holds it. Any page may be that host: a height is no secret, and a
// theme is harmless. Until a host is seen to resize the frame, the embed fits itself to the height that it was given.

const root = document.getElementById("root")!;
let toldHeight: number | undefined;

/** There is as much to show as there will be, so the height can be relied on. */
function isReady(): boolean {
  const { explained, failure } = useResults.getState();
  const { subject, story } = useSteps.getState();
  const awaitsStory = !story && (subject !== undefined || explained?.findings.length !== 0);
  return failure !== undefined || useAuthor.getState().failed === true || (explained !== undefined && !awaitsStory);
}

let ready = false;

function tellHeight(): void {
  const fitted = root.classList.contains("fitted");
  root.classList.remove("fitted");
  toldHeight = Math.ceil(root.getBoundingClientRect().height);
  root.classList.toggle("fitted", fitted);
  const title = useWork.getState().work.title ?? "Live example";
  const { failed } = useAuthor.getState();
  parent.postMessage({ type: "whyplan:height", height: toldHeight, ready, failed, title }, "*");
}

/** A story that was asked for may not exist. */
const LONGEST_WAIT_MS = 1500;
let timer: ReturnType<typeof setTimeout> | undefined;

function watchReadiness(): void {
  if (ready) return;
  clearTimeout(timer);
  if (!isReady() && !useResults.getState().explained) return;
  timer = setTimeout(
    () => {
      ready = true;
      tellHeight();
      renewOpening();
    },
    isReady() ? 50 : LONGEST_WAIT_MS,
  );
}

export function talkToHost(): void {
  root.classList.add("fitted");
  new ResizeObserver(tellHeight).observe(root);
  for (const store of [useResults, useSteps, useAuthor]) store.subscribe(watchReadiness);
  useWork.subscribe(({ opening }, before) => opening !== before.opening && (ready = false));
  let lastHeight = innerHeight;
  addEventListener("resize", () => {
    if (parent !== window && innerHeight !== lastHeight && Math.abs(innerHeight - (toldHeight ?? 0)) <= 1)
      root.classList.remove("fitted");
    lastHeight = innerHeight;
  });
  addEventListener("message", ({ source, data }: MessageEvent<{ type?: unknown; theme?: unknown } | null>) => {
    if (source !== parent || data?.type !== "whyplan:theme") return;
    chooseTheme(data.theme);
    tellHeight();
  });
}
