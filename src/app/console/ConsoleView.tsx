import {
  useCallback,
  useEffect,
  useRef,
  useState,
  type KeyboardEvent,
  type ReactNode,
  type SyntheticEvent,
} from "react";
import { create } from "zustand";
import type { ConsoleAnswer } from "../../core/light.ts";
import { stepThrough } from "../stepper/step-through.ts";
import { useAnswer } from "../store/answer.ts";
import { useStale } from "../store/results.ts";
import type { Question } from "../store/scheduler.ts";
import "./console.css";

const MOST_KEPT = 20;
const MOST_SHOWN = 20_000;

/** Outlives the view, so that a look at the plan does not clear it. */
const useAsked = create<{ readonly expressions: readonly string[] }>(() => ({ expressions: [] }));

export default function ConsoleView(): ReactNode {
  const { expressions } = useAsked();
  const [text, setText] = useState("");
  const stale = useStale();
  const log = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const list = log.current!;
    const observer = new ResizeObserver(() => list.parentElement?.scrollTo({ top: list.scrollHeight }));
    observer.observe(list);
    return () => observer.disconnect();
  }, []);

  function handleSubmit(event: SyntheticEvent): void {
    event.preventDefault();
    if (text.trim() === "") return;
    useAsked.setState({ expressions: [...expressions.filter((other) => other !== text), text].slice(-MOST_KEPT) });
    setText("");
  }

  function handleKeyDown(event: KeyboardEvent): void {
    const direction = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    const position = expressions.includes(text) ? expressions.indexOf(text) : expressions.length;
    setText(expressions[Math.max(0, position + direction)] ?? "");
  }

  return (
    <>
      <div className="pane-scroll" role="log" aria-label="Answers" tabIndex={0}>
        <div ref={log} className="stack">
          <p className="hint">
            Evaluate anything that the root module can see, with its planned values: <code>var.name</code>, a resource,{" "}
            <code>toset(["b", "a", "b"])</code>. The answers follow your edits.
          </p>
          {stale && <p className="callout">These answers are for the last text that could be read.</p>}
          {expressions.map((expression) => (
            <Evaluation key={expression} expression={expression} />
          ))}
        </div>
      </div>
      <form className="pane-foot" onSubmit={handleSubmit}>
        <input
          className="code grow"
          aria-label="Expression"
          placeholder="An expression"
          spellCheck={false}
          autoCapitalize="off"
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={handleKeyDown}
        />
        <button>Evaluate</button>
      </form>
    </>
  );
}

function Evaluation({ expression }: { readonly expression: string }): ReactNode {
  const answer = useAnswer(
    useCallback<Question<ConsoleAnswer>>((api) => api.outputs.evaluate(expression), [expression]),
  );
  const { value, diagnostics = [] } = answer.status === "ready" ? answer.value : {};
  return (
    <div className="console-entry">
      <pre className="asked">&gt; {expression}</pre>
      {answer.status === "failed" && <p className="error-text">{answer.message}</p>}
      {diagnostics.map(({ severity, title, detail }, index) => (
        <p key={index} className={severity === "error" ? "error-text" : "hint"}>
          <strong>{title}.</strong> {detail}
        </p>
      ))}
      {value && (
        <>
          <pre>{value.text.length > MOST_SHOWN ? `${value.text.slice(0, MOST_SHOWN)}…` : value.text}</pre>
          <pre className="hint">type: {value.type}</pre>
          {value.unknowns.slice(0, MOST_KEPT).map(({ path, about }) => (
            <p key={path} className="hint">
              {path && <code>{path}: </code>}
              {about}
            </p>
          ))}
        </>
      )}
      {answer.status === "ready" && (
        <button type="button" className="link" onClick={() => stepThrough({ console: expression })}>
          Step through it
        </button>
      )}
    </div>
  );
}
