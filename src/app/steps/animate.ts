import { TITLE_HEIGHT, type Box, type Layout } from "./layout.ts";
import { motionBetween } from "./motion.ts";

const MOVE = { duration: 650, easing: "cubic-bezier(0.45, 0, 0.2, 1)", fill: "backwards" } as const;
/** Items set off one after another, so that the eye can follow each. */
const STAGGER = { each: 70, most: 420 };
const MOST_ANIMATED = 300;

export function prefersStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

function pose(at: Box, home: Box): Keyframe {
  return { translate: `${at.x - home.x}px ${at.y - home.y}px`, width: `${at.width}px`, height: `${at.height}px` };
}

/** The elements that draw a frame's boxes, by key. They outlive the frame, as patterns for ghosts. */
export function drawnBoxes(canvas: HTMLElement): Map<string, HTMLElement> {
  const elements = canvas.querySelectorAll<HTMLElement>("[data-box]");
  return new Map(Array.from(elements, (element) => [element.dataset.box!, element]));
}

export interface Drawn {
  readonly layout: Layout;
  readonly boxes: ReadonlyMap<string, HTMLElement>;
}

/** Plays the way from one drawn frame to the next, which is already on the canvas. */
export function animate(canvas: HTMLElement, before: Drawn, after: Drawn): void {
  if (prefersStillness() || after.boxes.size > MOST_ANIMATED) return;
  const { starts, ghosts } = motionBetween(before.layout, after.layout);
  let moving = 0;
  let delay = 0;
  for (const box of after.layout.columns.flatMap(({ boxes }) => boxes)) {
    const start = starts.get(box.key);
    if (start && start.x === box.x && start.y === box.y && start.height === box.height) continue;
    if (box.depth === 0) delay = Math.min(STAGGER.most, moving++ * STAGGER.each);
    const keyframes = start ? [pose(start, box), pose(box, box)] : [{ opacity: 0, scale: 0.92, offset: 0 }];
    after.boxes.get(box.key)?.animate(keyframes, { ...MOVE, delay });
  }
  for (const { box, into = box } of ghosts.slice(0, MOST_ANIMATED)) {
    const ghost = before.boxes.get(box.key)?.cloneNode(true);
    if (ghost instanceof HTMLElement) haunt(canvas, ghost, box, into);
  }
  const known = new Set(before.layout.wires.map(({ path }) => path));
  for (const wire of canvas.querySelectorAll("path")) {
    if (!known.has(wire.getAttribute("d")!))
      wire.animate([{ strokeDashoffset: 1 }, { strokeDashoffset: 0 }], { ...MOVE, delay: 200 });
  }
}

function haunt(canvas: HTMLElement, ghost: HTMLElement, box: Box, into: Box): void {
  ghost.removeAttribute("data-box");
  ghost.inert = true;
  ghost.style.marginTop = `${TITLE_HEIGHT}px`;
  canvas.append(ghost);
  const keyframes = [
    pose(box, box),
    { opacity: 0.9, offset: into === box ? 0.1 : 0.7 },
    { ...pose(into, box), opacity: 0 },
  ];
  ghost.animate(keyframes, MOVE).onfinish = () => ghost.remove();
}
