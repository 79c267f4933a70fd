import type { KeyboardEvent, PointerEvent, ReactNode } from "react";

interface Props {
  readonly label: string;
  readonly orientation: "vertical" | "horizontal";
  /** How much of the parent lies before the splitter, in percent. */
  readonly value: number;
  readonly onChange: (value: number) => void;
}

const [LEAST, MOST, STEP] = [15, 85, 3];

export function Splitter({ label, orientation, value, onChange }: Props): ReactNode {
  const vertical = orientation === "vertical";
  const move = (to: number): void => onChange(Math.min(MOST, Math.max(LEAST, to)));

  function shareAt(splitter: Element, { x, y }: { readonly x: number; readonly y: number }): number {
    const { left, top, width, height } = splitter.parentElement!.getBoundingClientRect();
    return 100 * (vertical ? (x - left) / width : (y - top) / height);
  }

  function handlePointerMove({ currentTarget, pointerId, nativeEvent }: PointerEvent): void {
    if (currentTarget.hasPointerCapture(pointerId)) move(shareAt(currentTarget, nativeEvent));
  }

  function handleKeyDown(event: KeyboardEvent): void {
    const direction = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    move(shareAt(event.currentTarget, event.currentTarget.getBoundingClientRect()) + direction * STEP);
  }

  return (
    <div
      role="separator"
      tabIndex={0}
      className={`splitter ${orientation}`}
      aria-label={label}
      aria-orientation={orientation}
      aria-valuenow={Math.round(value)}
      aria-valuemin={LEAST}
      aria-valuemax={MOST}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={handlePointerMove}
      onKeyDown={handleKeyDown}
    />
  );
}
