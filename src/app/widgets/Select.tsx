import type { ReactNode } from "react";

interface Props {
  readonly label: string;
  readonly options: readonly string[];
  readonly value: string;
  readonly onChange: (value: string) => void;
}

export function Select({ label, options, value, onChange }: Props): ReactNode {
  return (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.target.value)}>
      {[...new Set([...options, value])].map((option) => (
        <option key={option}>{option}</option>
      ))}
    </select>
  );
}
