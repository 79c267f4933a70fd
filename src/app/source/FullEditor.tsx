import { lazy, useState, type ComponentProps, type ReactNode } from "react";
import { useResults } from "../store/results.ts";

const MonacoEditor = lazy(() => import("./monaco/MonacoEditor.tsx"));

const TOUCH = matchMedia("(pointer: coarse)").matches;

/** Monaco, which is large and so waits for the first findings. It does not support touch screens. */
export function FullEditor(props: ComponentProps<typeof MonacoEditor>): ReactNode {
  const answered = useResults(({ explained, failure }) => explained !== undefined || failure !== undefined);
  const [wanted, setWanted] = useState(answered);
  if (answered && !wanted) setWanted(true);
  return wanted && !TOUCH && <MonacoEditor {...props} />;
}
