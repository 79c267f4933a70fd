import type { ReactNode } from "react";
import "./value-field.css";

interface Props {
  readonly name: string;
  readonly value: string;
  readonly invalid?: boolean;
  readonly onChange: (text: string) => void;
}

/** A name, and a field for its value as an expression. */
export function ValueField({ name, value, invalid, onChange }: Props): ReactNode {
  return (
    <label className="value-field row grow code">
      {name} =
      <textarea
        className="code"
        rows={1}
        spellCheck={false}
        autoCapitalize="off"
        aria-invalid={invalid}
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
    </label>
  );
}
