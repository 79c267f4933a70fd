import { useEffect, useRef, type KeyboardEvent, type ReactNode } from "react";

interface Tab<Key> {
  readonly key: Key;
  readonly label: ReactNode;
  readonly className?: string;
}

interface Props<Key> {
  readonly label: string;
  readonly tabs: readonly Tab<Key>[];
  readonly selected: Key | undefined;
  readonly onSelect: (key: Key) => void;
  readonly className?: string;
}

export function Tabs<Key extends string>({
  label,
  tabs,
  selected,
  onSelect,
  className = "tabs",
}: Props<Key>): ReactNode {
  const list = useRef<HTMLDivElement>(null);
  const index = Math.max(
    0,
    tabs.findIndex(({ key }) => key === selected),
  );

  // Not scrollIntoView, which would also scroll the page that holds an embed.
  useEffect(() => {
    const tab = list.current?.children[index];
    if (!(tab instanceof HTMLElement) || !list.current) return;
    list.current.scrollLeft = tab.offsetLeft - (list.current.clientWidth - tab.offsetWidth) / 2;
  }, [index]);

  function handleKeyDown(event: KeyboardEvent): void {
    const target = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: tabs.length - 1 }[event.key];
    if (target === undefined || event.altKey) return;
    event.preventDefault();
    const tab = tabs[target];
    if (!tab) return;
    onSelect(tab.key);
    list.current?.querySelectorAll("button")[target]?.focus();
  }

  return (
    <div ref={list} role="tablist" aria-label={label} className={className} onKeyDown={handleKeyDown}>
      {tabs.map((tab, position) => (
        <button
          key={tab.key}
          type="button"
          role="tab"
          className={tab.className}
          aria-selected={tab.key === selected}
          tabIndex={position === index ? 0 : -1}
          onClick={() => onSelect(tab.key)}
        >
          {tab.label}
        </button>
      ))}
    </div>
  );
}
