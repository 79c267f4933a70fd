import type { ReactNode } from "react";

const MOST = 100;

export function Points({ points }: { readonly points: readonly string[] }): ReactNode {
  if (points.length === 0) return null;
  return (
    <ul>
      {points.slice(0, MOST).map((point, index) => (
        <li key={index}>{point}</li>
      ))}
      {points.length > MOST && <li>and {points.length - MOST} more</li>}
    </ul>
  );
}
