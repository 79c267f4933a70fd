import type { Story } from "../../core/light.ts";
import { readingTime } from "../steps/caption.ts";
import { gridFor, layOut, NOTE, PADDING, TEXT, type Box, type Layout } from "../steps/layout.ts";
import { motionBetween } from "../steps/motion.ts";
import { escapeMarkup } from "../../core/light.ts";
import { wrapProse } from "./wrap-prose.ts";
import { svgStyle } from "./svg-style.ts";

const WIDTH = 880;
const MARGIN = 20;
const LINE_HEIGHT = 22;
/** In pixels. The title's counts for more than it is, since it is bold. */
const [CAPTION_SIZE, TITLE_SIZE] = [14, 18];
const MOVE_MS = 700;

export interface Film {
  readonly story: Story;
  readonly title: string;
  readonly note?: string;
  /** The hue of each element, as on the page. */
  readonly hueOf: (element: string) => number | undefined;
}

function textLines(lines: readonly string[], className: string, x: number, top: number, height: number): string {
  return lines
    .map(
      (line, index) =>
        `<text class="${className}" x="${x}" y="${top + (index + 0.75) * height}">${escapeMarkup(line)}</text>`,
    )
    .join("");
}

function hueClass(element: string | undefined, { hueOf }: Film): string {
  const hue = element === undefined ? undefined : hueOf(element);
  return hue === undefined ? "" : `hue-${hue}`;
}

function drawBox({ item, x, y, width, height, lines, note }: Box, film: Film): string {
  const [left, top] = [x + PADDING.x, y + PADDING.y];
  return [
    `<g class="box ${hueClass(item.element, film)} ${item.state ?? ""} ${item.children ? "container" : ""}">`,
    `<rect x="${x}" y="${y}" width="${width}" height="${height}" rx="7"/>`,
    textLines(lines, "value", left, top, TEXT.height),
    textLines(note, "note", left, top + lines.length * TEXT.height, NOTE.height),
    "</g>",
  ].join("");
}

/** `index` names the step's own animations, which svg-style.ts times. */
function drawFrame(layout: Layout, before: Layout | undefined, index: number, film: Film): string {
  const { starts, ghosts } = motionBetween(before ?? layout, layout);
  const moving = (name: string, box: Box, other: Box): string =>
    `<g class="${name}" style="animation-name:${name}${index};--x:${other.x - box.x}px;--y:${other.y - box.y}px">${drawBox(box, film)}</g>`;
  const fading = (drawing: string): string => `<g style="animation-name:appear${index}">${drawing}</g>`;
  const known = new Set(before?.wires.map(({ path }) => path));
  const wires = layout.wires.map(({ path, element }) => {
    const wire = `<path class="${hueClass(element, film)}" d="${path}"/>`;
    return known.has(path) ? wire : fading(wire);
  });
  const columns = layout.columns.flatMap(({ title, x, boxes }) => [
    textLines([title], "quiet", x, 0, 18),
    ...boxes.map((box) =>
      starts.has(box.key) ? moving("arrive", box, starts.get(box.key)!) : fading(drawBox(box, film)),
    ),
  ]);
  return [...wires, ...columns, ...ghosts.map(({ box, into = box }) => moving("leave", box, into))].join("");
}

/** The steps as one looping picture, with no script and nothing to fetch, so that it plays as an image anywhere. */
export function animatedSvg(film: Film): string {
  const { steps } = film.story;
  const frames = steps.map(({ frame }) => frame);
  const grid = gridFor(frames, WIDTH - 2 * MARGIN);
  const layouts = frames.map((frame) => layOut(frame, grid));
  const width = Math.max(WIDTH, ...layouts.map((layout) => layout.width + 2 * MARGIN));
  const prose = (text: string, most: number): string[] => wrapProse(text, (width - 2 * MARGIN) / CAPTION_SIZE, most);
  const [title, note] = [
    wrapProse(film.title, (width - 2 * MARGIN) / TITLE_SIZE, 2),
    film.note ? prose(film.note, 12) : [],
  ];
  const captions = steps.map(({ caption }) => prose(caption, 6));
  const labelTop = MARGIN + (title.length + note.length) * LINE_HEIGHT + 6;
  const frameTop = labelTop + (1 + Math.max(0, ...captions.map(({ length }) => length))) * LINE_HEIGHT + 12;
  const height = frameTop + Math.max(0, ...layouts.map((layout) => layout.height)) + MARGIN;
  const drawn = steps.map(({ label }, index) =>
    [
      `<g class="step" style="animation-name:step${index}">`,
      textLines([`Step ${index + 1} of ${steps.length}: ${label}`], "label", MARGIN, labelTop, LINE_HEIGHT),
      textLines(captions[index]!, "caption", MARGIN, labelTop + LINE_HEIGHT, LINE_HEIGHT),
      `<g transform="translate(${MARGIN} ${frameTop})">${drawFrame(layouts[index]!, layouts[index - 1], index, film)}</g></g>`,
    ].join(""),
  );
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" role="img" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">`,
    `<title>${escapeMarkup(film.title)}</title>`,
    `<desc>${escapeMarkup(steps.map(({ caption }) => caption).join(" "))}</desc>`,
    `<style>${svgStyle(steps.map(readingTime), MOVE_MS)}</style>`,
    `<rect class="paper" x="0.5" y="0.5" width="${width - 1}" height="${height - 1}" rx="12"/>`,
    textLines(title, "title", MARGIN, MARGIN - 4, LINE_HEIGHT),
    textLines(note, "caption", MARGIN, MARGIN + title.length * LINE_HEIGHT, LINE_HEIGHT),
    ...drawn,
    "</svg>\n",
  ].join("\n");
}
