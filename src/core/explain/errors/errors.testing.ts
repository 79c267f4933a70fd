import { expect } from "vitest";

const ids = (items) => items.flatMap(({ id, children = [] }) => [id, ...ids(children)]);

/** What must hold of any finding: whole sentences, and keys and ids that are unique. */
export function expectSound({ title, summary, steps }) {
  expect(steps.length, title).toBeGreaterThanOrEqual(2);
  expect(new Set(steps.map(({ key }) => key)).size, title).toBe(steps.length);
  for (const text of [summary, ...steps.map(({ caption }) => caption)]) {
    expect(text).toMatch(/^\S.*[.?]$/s);
    expect(`${title} ${text}`).not.toMatch(/undefined(?! module)|\[object|NaN/);
  }
  for (const { frame } of steps) {
    expect(new Set(frame.columns.map(({ key }) => key)).size, title).toBe(frame.columns.length);
    for (const { items } of frame.columns) expect(new Set(ids(items)).size, title).toBe(ids(items).length);
  }
}
