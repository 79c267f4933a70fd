// embed.js: the script that a docs site loads. It makes embeds of marked examples, and gives every embed its height
// and the site's theme. It is built by itself, as a classic script: see `hostScript` in vite.config.ts.
import { isEmbedAddress, MARK, markByAttributes } from "../../markdown/mark.ts";

/** The page lies beside this script. See `pageCopy` in vite.config.ts for its name. */
const PAGE = new URL("page.htm?embed", (document.currentScript as HTMLScriptElement).src);

/** The code block shows until the embed has a plan to show, in print, and for good if the embed cannot be opened. */
const STYLE = `
  div { position: relative }
  iframe { display: block; width: 100%; margin: 16px 0; border: 0 }
  div:not([class]) iframe { position: absolute; top: 0; height: 100%; margin: 0; opacity: 0; pointer-events: none }
  @media screen { .live slot { display: none } }
  @media print { iframe { display: none } }`;

const shown = new WeakMap<Element, string>();

function examples(): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>(`[${MARK}]`)];
}

function embeds(): HTMLIFrameElement[] {
  return [document, ...examples().map(({ shadowRoot }) => shadowRoot)]
    .flatMap((root) => [...(root?.querySelectorAll("iframe") ?? [])])
    .filter(({ src }) => isEmbedAddress(src));
}

/** Sites switch themes in many ways, but light text always means a dark one. */
function themeAround(element: Element): "light" | "dark" {
  const canvas = document.createElement("canvas").getContext("2d")!;
  // Whatever the colour's notation, a canvas gives this mix of it back in one form.
  canvas.fillStyle = `color-mix(in srgb, ${getComputedStyle(element).color}, transparent 1%)`;
  const [red = 0, green = 0, blue = 0] = (canvas.fillStyle.match(/[\d.]+(e-\d+)?/g) ?? []).map(Number);
  return red + green + blue > (canvas.fillStyle.startsWith("color(") ? 1.5 : 382) ? "dark" : "light";
}

function passTheme(frame: HTMLIFrameElement): void {
  const theme = new URL(frame.src).searchParams.get("theme") ?? themeAround(frame);
  // A frame whose scheme differs from its content's gets an opaque backdrop.
  frame.style.colorScheme = theme;
  frame.contentWindow?.postMessage({ type: "whyplan:theme", theme }, "*");
}

function passThemes(): void {
  embeds().forEach(passTheme);
}

/** The frame goes into a shadow root, so that React and Vue find their own elements as they left them. */
function show(example: Element): void {
  const frame = document.createElement("iframe");
  frame.title = "Live example";
  frame.inert = true;
  frame.src = `${PAGE}#${example.getAttribute(MARK)}`;
  const root = example.shadowRoot ?? example.attachShadow({ mode: "open" });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLE);
  root.adoptedStyleSheets = [sheet];
  const holder = document.createElement("div");
  holder.append(document.createElement("slot"), frame);
  root.replaceChildren(holder);
}

const nearing = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
      nearing.unobserve(target);
      show(target);
    }
  },
  { rootMargin: "400px" },
);

function markByHand(element: Element): void {
  const code = element.querySelector("code") ?? element;
  const attributes = [...new Set([element, code])].flatMap((each) => [...each.attributes]);
  const block = element.closest("pre") ?? element;
  const wrapper = document.createElement("div");
  wrapper.setAttribute(MARK, markByAttributes(attributes, code.textContent));
  block.replaceWith(wrapper);
  wrapper.append(block);
}

function findExamples(): void {
  for (const element of document.querySelectorAll("pre.whyplan, pre > code.whyplan, div.whyplan:has(pre)"))
    if (!element.closest(`[${MARK}]`)) markByHand(element);
  for (const example of examples()) {
    const fragment = example.getAttribute(MARK)!;
    if (shown.get(example) !== fragment) nearing.observe(example);
    shown.set(example, fragment);
  }
}

const greeted = new WeakSet<Element>();

addEventListener("message", ({ source, data }: MessageEvent<Record<string, unknown> | null>) => {
  const frame = data?.type === "whyplan:height" && embeds().find(({ contentWindow }) => contentWindow === source);
  if (!frame) return;
  if (!greeted.has(frame)) passTheme(frame);
  greeted.add(frame);
  if (!data.ready) return;
  frame.style.height = `${Number(data.height)}px`;
  if (!frame.inert) return;
  frame.inert = false;
  frame.title = String(data.title);
  frame.parentElement!.className = data.failed ? "failed" : "live";
});

function start(): void {
  new MutationObserver(findExamples).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: [MARK],
  });
  const themes = new MutationObserver(passThemes);
  for (const element of [document.documentElement, document.body]) themes.observe(element, { attributes: true });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", passThemes);
  addEventListener("transitionend", ({ propertyName }) => propertyName === "color" && passThemes());
  findExamples();
  // An embed that was here first answers with its height.
  passThemes();
}

if (document.readyState === "loading") addEventListener("DOMContentLoaded", start);
else start();
