import { useLayoutEffect, useMemo, useRef, useState, type CSSProperties, type ReactNode } from "react";
import type { Frame } from "../../core/light.ts";
import { useElementProps } from "../widgets/element.ts";
import { useWidth } from "../widgets/size.ts";
import { animate, drawnBoxes, prefersStillness, type Drawn } from "./animate.ts";
import { BoxView } from "./BoxView.tsx";
import { gridFor, layOut, TITLE_HEIGHT, type Wire } from "./layout.ts";
import { spokenOf } from "./spoken-of.ts";

interface Props {
  /** All of a story's frames, since they share one grid. */
  readonly frames: readonly Frame[];
  readonly index: number;
  readonly caption: string;
}

/** On a phone the picture is drawn smaller, so that more of a value fits on a line. */
const NARROW = { width: 480, zoom: 0.86 };

const NONE: ReadonlySet<string> = new Set();

/** Draws any frame, and moves its items by identity when another takes its place. */
export function FrameView({ frames, index, caption }: Props): ReactNode {
  const viewport = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLDivElement>(null);
  const drawn = useRef<Drawn & { readonly room: number }>(undefined);
  const [opened, setOpened] = useState(NONE);
  const measured = useWidth(viewport);
  const zoom = measured < NARROW.width ? NARROW.zoom : 1;
  const room = Math.floor(measured / zoom);
  const grid = useMemo(() => gridFor(frames, room), [frames, room]);
  const layouts = useMemo(() => frames.map((frame) => layOut(frame, grid, opened)), [frames, grid, opened]);
  const layout = layouts[index]!;
  // Where the page gives the picture no height, it takes that of the tallest frame, and does not jump.
  const style = { "--tallest": `${zoom * Math.max(...layouts.map(({ height }) => height))}px` } as CSSProperties;
  // Outlines of what later steps will add, where there is room for them.
  const upcoming = layouts
    .at(-1)!
    .columns.flatMap(({ x, width, boxes }) =>
      x > layout.width && x + width <= room ? boxes.filter(({ depth }) => depth === 0) : [],
    );

  useLayoutEffect(() => {
    const before = drawn.current;
    drawn.current = { layout, boxes: drawnBoxes(canvas.current!), room };
    // A scroll bar that comes or goes is no resize.
    const resized = !before || Math.abs(before.room - room) > 20;
    if (!resized) animate(canvas.current!, before, drawn.current);
  }, [layout, room]);

  // Opening a long text changes the layout too, but must not move the view, so the box is found with all texts shut.
  const left = zoom * Math.max(0, layout.width - room);
  const box = spokenOf(opened.size === 0 ? layout : layOut(frames[index]!, grid, NONE), caption);
  const [top, bottom] = box ? [zoom * (box.y - 2 * TITLE_HEIGHT), zoom * (box.y + box.height)] : [0, 0];
  useLayoutEffect(() => {
    const view = viewport.current!;
    const behavior = prefersStillness() ? "instant" : "smooth";
    view.scrollTo({ left, top: bottom <= view.clientHeight ? 0 : top, behavior });
  }, [index, left, top, bottom]);

  function toggle(key: string): void {
    setOpened(new Set(opened.has(key) ? [...opened].filter((other) => other !== key) : [...opened, key]));
  }

  return (
    <div ref={viewport} className="frame" style={style} role="group" aria-label="Picture of this step" tabIndex={0}>
      <div ref={canvas} className="canvas" style={{ width: layout.width, height: layout.height, zoom }}>
        <svg width={layout.width} height={layout.height} aria-hidden>
          {layout.wires.map((wire) => (
            <WireView key={wire.key} wire={wire} />
          ))}
        </svg>
        {layout.columns.map(({ key, title, x, width, boxes }) => (
          <div key={key}>
            <h3 style={{ left: x, width: width + grid.gap - 8 }} title={title}>
              {title}
            </h3>
            <ol aria-label={title}>
              {boxes.map((box) => (
                <BoxView
                  key={box.key}
                  box={box}
                  onToggle={box.cut || opened.has(box.key) ? () => toggle(box.key) : undefined}
                />
              ))}
            </ol>
          </div>
        ))}
        {upcoming.map(({ key, x, y, width, height }) => (
          <div key={key} className="upcoming" style={{ left: x, top: y, width, height }} />
        ))}
      </div>
    </div>
  );
}

function WireView({ wire }: { readonly wire: Wire }): ReactNode {
  const { className } = useElementProps(wire.element ? [wire.element] : []);
  return <path d={wire.path} pathLength={1} className={className} />;
}
