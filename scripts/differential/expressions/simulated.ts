import { LimitExceeded, startWork } from "../../../src/core/base/index.ts";
import { evaluateExpression, type Evaluation, type Scope } from "../../../src/core/evaluate/expression/index.ts";
import { ALL_LIBRARIES, loadLibraries } from "../../../src/core/functions/index.ts";
import { Release } from "../../../src/core/releases/index.ts";
import { parseExpression } from "../../../src/core/syntax/index.ts";
import { annotateParts, isSensitive, unmarkedDeep, withMarks, type Value } from "../../../src/core/values/index.ts";
import { describeErrors, describeValue, type Detail } from "./answer.ts";
import { PRELUDE } from "./generate.ts";
import { FILES } from "./samples.ts";

const libraries = await loadLibraries(ALL_LIBRARIES);

export function evaluate(source: string, release: Release): Evaluation {
  const scope: Scope = {
    host: { release, libraries, files: FILES },
    instance: "",
    resolve({ steps: [name, ...rest] }) {
      const definition = PRELUDE.get(name?.kind === "attribute" ? name.name : "") ?? "null";
      return { value: evaluate(definition, release).value, rest };
    },
  };
  const { tree, diagnostics } = parseExpression("expression", source, release);
  const evaluation = evaluateExpression(tree, scope, startWork());
  return diagnostics.length > 0 ? { ...evaluation, diagnostics } : evaluation;
}

/** whyplan's answer, in the form that `RealTerraform` gives its own. */
export function simulatedAnswer(source: string, releaseId: string, detail: Detail): string {
  try {
    const { value, diagnostics } = evaluate(source, new Release(releaseId));
    if (diagnostics.length === 0)
      return describeValue(detail.sensitivity ? outermostMarks(value) : unmarkedDeep(value));
    const offsetOf = (start = 0): number | undefined =>
      detail.places ? Buffer.byteLength(source.slice(0, start)) : undefined;
    return describeErrors(diagnostics.map(({ title, range }) => ({ title, offset: offsetOf(range?.start) })));
  } catch (thrown) {
    if (thrown instanceof LimitExceeded) return `refused: ${thrown.limit}`;
    return `threw: ${String(thrown)}`;
  }
}

/** A plan does not say what else is sensitive inside a sensitive value. */
function outermostMarks(value: Value): Value {
  return isSensitive(value) ? withMarks(unmarkedDeep(value), ["sensitive"]) : annotateParts(value, outermostMarks);
}
