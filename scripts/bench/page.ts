import { setTimeout as sleep } from "node:timers/promises";
import { chromium, type Page } from "@playwright/test";
import { appOn } from "../../e2e/browser/app.ts";
import { serveSite } from "../../e2e/browser/site.ts";
import config from "../../playwright.config.ts";
import { encodeLink } from "../../src/core/light.ts";
import { resources } from "./configurations.ts";
import { median } from "./median.ts";
import { judged, printHeading, printRow, time } from "./table.ts";

const FILES = resources(1_000);
/** The line that is typed into ends in `"app0")`, and its value is near the top of the plan. */
const EDITED_LINE = FILES["main.tf"]!.split("\n").findIndex((line) => line.includes("/services/"));
const PRINTED = "/services/staging/app0";

const MOST_TASK_MS = 100;
/** Most of this is Monaco's own code, so it is not held to the target. */
const MONACO_STARTS = "the findings come and Monaco starts";
const ROUNDS = 5;

/** Measures the built site in Chromium, with 1,000 resources. */
export async function measurePage(site: string): Promise<void> {
  const server = await serveSite(site);
  const browser = await chromium.launch(config.use?.launchOptions);
  try {
    const page = await browser.newPage({ viewport: config.use?.viewport });
    page.setDefaultTimeout(300_000);
    const app = appOn(page);

    printHeading("The page with 1,000 resources", ["While", "Longest main-thread task", "Most CPU time in a task"]);
    await printLongestTask(page, "opening, until the first plan", async () => {
      await page.goto(`${server.url}#${encodeLink({ scenario: { files: FILES } })}`);
      await app.plan.getByText(PRINTED).first().waitFor();
    });
    await printLongestTask(page, MONACO_STARTS, async () => {
      await app.editor.waitFor();
      await untilIdle(page);
    });

    await app.editor.click();
    const keys = [
      "ControlOrMeta+Home",
      ...Array<string>(EDITED_LINE).fill("ArrowDown"),
      "End",
      "ArrowLeft",
      "ArrowLeft",
    ];
    for (const key of keys) await page.keyboard.press(key);
    await printLongestTask(page, "typing", () => measureTyping(page, 1));
    // Again without the trace, which slows the page.
    const delaysByKeystroke = await measureTyping(page, ROUNDS);

    await printLongestTask(page, "stepping", async () => {
      await app.steps.locator(".offers button").first().click();
      await app.stage.waitFor();
      for (const name of ["Next", "Back"]) {
        while (await app.button(name).isEnabled()) {
          await app.button(name).click();
          await sleep(1000);
        }
      }
    });

    printHeading("From a keystroke to the changed plan on screen", ["Keystroke", `Median of ${ROUNDS}`, "Slowest"]);
    for (const [name, delays] of delaysByKeystroke) printRow([name, time(median(delays)), time(Math.max(...delays))]);
  } finally {
    await browser.close();
    server.close();
  }
}

interface TraceEvent {
  readonly name: string;
  readonly pid: number;
  readonly tid: number;
  /** In microseconds, by the clock and on the CPU. Only the first grows on a busy machine. */
  readonly dur?: number;
  readonly tdur?: number;
}

async function printLongestTask(page: Page, activity: string, act: () => Promise<unknown>): Promise<void> {
  const browser = page.context().browser()!;
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline", "blink.user_timing"] });
  await act();
  await page.evaluate(() => void performance.mark("main thread"));
  const { traceEvents } = JSON.parse(String(await browser.stopTracing())) as { traceEvents: TraceEvent[] };
  const main = traceEvents.find(({ name }) => name === "main thread")!;
  const tasks = traceEvents.filter(({ name, pid, tid }) => name === "RunTask" && pid === main.pid && tid === main.tid);
  const longest = (clock: "dur" | "tdur"): number =>
    tasks.reduce((most, task) => Math.max(most, (task[clock] ?? 0) / 1000), 0);
  const quick = activity === MONACO_STARTS || longest("dur") <= MOST_TASK_MS;
  printRow([activity, judged(time(longest("dur")), quick), time(longest("tdur"))]);
}

/** A worker runs what it is sent only when it has finished the findings, which begin after a pause. */
async function untilIdle(page: Page): Promise<void> {
  for (let round = 0; round < 2; round++) {
    await sleep(1000);
    await Promise.all(page.workers().map((worker) => worker.evaluate(() => 0)));
  }
}

async function measureTyping(page: Page, rounds: number): Promise<Map<string, number[]>> {
  const [alone, interrupting, last]: [number[], number[], number[]] = [[], [], []];
  for (let round = 0; round < rounds; round++) {
    alone.push(await delayOf(page, "a"));
    await sleep(300);
    interrupting.push(await delayOf(page, "b"));
    await untilIdle(page);
    last.push(await delayOf(page, "cdefghijkl"));
    await untilIdle(page);
  }
  return new Map([
    ["alone", alone],
    ["300 ms after a plan, while its findings are made", interrupting],
    ["the last of ten, 100 ms apart", last],
  ]);
}

/** The time from the last key of `text` to the frame after the plan has come to hold it. */
async function delayOf(page: Page, text: string): Promise<number> {
  const { plan } = appOn(page);
  const before = new RegExp(`${PRINTED}\\w*`).exec((await plan.textContent())!)![0];
  const watch = await plan.evaluateHandle(
    (region, wanted) => ({
      delay: new Promise<number>((resolve) => {
        const stop = new AbortController();
        let pressed = 0;
        addEventListener("keydown", ({ timeStamp }) => (pressed = timeStamp), { capture: true, signal: stop.signal });
        new MutationObserver((_, observer) => {
          if (!region.textContent.includes(wanted)) return;
          observer.disconnect();
          stop.abort();
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - pressed)));
        }).observe(region, { subtree: true, childList: true, characterData: true });
      }),
    }),
    `"${before}${text}"`,
  );
  await page.keyboard.type(text, { delay: text.length > 1 ? 100 : 0 });
  return watch.evaluate(({ delay }) => delay);
}
