import { spawn, spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { listen } from "../../e2e/browser/site.ts";
import { install, outsideFolder } from "../outside.ts";

/** As little of a browser as the trial needs. Playwright drives only its own builds of Firefox and WebKit. */
export interface Driver {
  goto(address: string): Promise<unknown>;
  /** Gives the value of an expression in the page. */
  evaluate(expression: string): Promise<unknown>;
  click(x: number, y: number): Promise<unknown>;
  type(text: string): Promise<unknown>;
  /** Presses a key with Control held. */
  control(key: string): Promise<unknown>;
  /** A PNG, in base64. */
  screenshot(): Promise<string>;
  close(): Promise<unknown>;
}

const SIZE = { width: 1400, height: 950 };

function programPath(...names: string[]): string {
  const path = names.map((name) => spawnSync("which", [name], { encoding: "utf8" }).stdout.trim()).find(Boolean);
  if (!path)
    throw new Error(`${names[0]} is not on PATH. On Debian: apt-get install firefox-esr webkit2gtk-driver xvfb`);
  return path;
}

/** What is used of puppeteer-core, which is installed outside the project and so has no types here. */
interface Puppeteer {
  launch(options: object): Promise<{
    close(): Promise<void>;
    newPage(): Promise<
      Pick<Driver, "goto" | "evaluate"> & {
        mouse: Pick<Driver, "click">;
        keyboard: Record<"type" | "down" | "press" | "up", (key: string) => Promise<void>>;
        screenshot(options: object): Promise<string>;
      }
    >;
  }>;
}

async function firefox(): Promise<Driver> {
  const folder = outsideFolder("browsers");
  install(folder, ["puppeteer-core@24"]);
  const puppeteer = createRequire(join(folder, "package.json"))("puppeteer-core") as Puppeteer;
  const executablePath = programPath("firefox-esr", "firefox");
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    defaultViewport: SIZE,
    timeout: 180_000,
  });
  const page = await browser.newPage();
  return {
    goto: (address) => page.goto(address),
    evaluate: (expression) => page.evaluate(expression),
    click: (x, y) => page.mouse.click(x, y),
    type: (text) => page.keyboard.type(text),
    async control(key) {
      await page.keyboard.down("Control");
      await page.keyboard.press(key);
      await page.keyboard.up("Control");
    },
    screenshot: () => page.screenshot({ encoding: "base64" }),
    close: () => browser.close(),
  };
}

/** WebDriver's codes for the keys that have no character. */
const KEYS: Readonly<Record<string, string>> = { Control: "\uE009", End: "\uE010", "\n": "\uE007" };

async function webkit(): Promise<Driver> {
  const { origin, close: freePort } = await listen(() => {});
  freePort();
  const args = [
    "-a",
    "-s",
    "-screen 0 1500x1100x24",
    programPath("WebKitWebDriver"),
    "--host=127.0.0.1",
    `--port=${new URL(origin).port}`,
  ];
  // In a group of its own, so that the display and the browser end with it.
  const server = spawn(programPath("xvfb-run"), args, { detached: true, stdio: "ignore" });
  const stop = (): boolean => process.kill(-server.pid!);

  async function call(method: string, path: string, body?: object): Promise<unknown> {
    const response = await fetch(origin + path, { method, ...(body && { body: JSON.stringify(body) }) });
    const { value } = (await response.json()) as { value: unknown };
    if (!response.ok) throw new Error(`${path}: ${JSON.stringify(value)}`);
    return value;
  }

  try {
    await expect(() => call("GET", "/status")).toPass({ timeout: 60_000 });
    const { sessionId } = (await call("POST", "/session", { capabilities: {} })) as { sessionId: string };
    const post = (path: string, body: object): Promise<unknown> => call("POST", `/session/${sessionId}/${path}`, body);
    const act = (type: string, actions: object[]): Promise<unknown> =>
      post("actions", { actions: [{ id: type, type, actions }] });
    const held = (key: string, ...during: object[]): object[] => [
      { type: "keyDown", value: KEYS[key] ?? key },
      ...during,
      { type: "keyUp", value: KEYS[key] ?? key },
    ];
    await post("window/rect", SIZE);
    return {
      goto: (url) => post("url", { url }),
      evaluate: (expression) => post("execute/sync", { script: `return (${expression})`, args: [] }),
      click: (x, y) =>
        act("pointer", [
          { type: "pointerMove", x, y },
          { type: "pointerDown", button: 0 },
          { type: "pointerUp", button: 0 },
        ]),
      type: (text) =>
        act(
          "key",
          text.split("").flatMap((key) => held(key)),
        ),
      control: (key) => act("key", held("Control", ...held(key))),
      screenshot: async () => String(await call("GET", `/session/${sessionId}/screenshot`)),
      close: () => call("DELETE", `/session/${sessionId}`).finally(stop),
    };
  } catch (problem) {
    stop();
    throw problem;
  }
}

export const DRIVERS: Readonly<Record<string, () => Promise<Driver>>> = { firefox, webkit };
