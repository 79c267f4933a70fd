import { useState, type ReactNode } from "react";

const FIRST = 12;
const BATCH = 50;

interface Props<Item> {
  readonly label: string;
  readonly items: readonly Item[];
  readonly row: (item: Item, index: number) => ReactNode;
}

/** The first few of what may be thousands, and a button for more. */
export function ShortList<Item>({ label, items, row }: Props<Item>): ReactNode {
  const [listed, setListed] = useState(FIRST);
  if (items.length === 0) return null;
  return (
    <>
      <ol className="plain" aria-label={label}>
        {items.slice(0, listed).map(row)}
      </ol>
      {items.length > listed && (
        <button type="button" className="small" onClick={() => setListed(listed + BATCH)}>
          List more ({(items.length - listed).toLocaleString("en-US")} left)
        </button>
      )}
    </>
  );
}
