import { hasErrors, untraced, warning, type Diagnostic, type Range, type Work } from "../../../base/index.ts";
import { constantScope, evaluateExpression } from "../../../evaluate/index.ts";
import { parseExpression } from "../../../syntax/index.ts";
import {
  convert,
  DYNAMIC,
  holdsMark,
  isWhollyKnown,
  objectValue,
  partAt,
  STRING,
  valueToJson,
  withMarks,
  withOrigins,
  type Value,
} from "../../../values/index.ts";
import type { PlanInput } from "../input.ts";
import { rebuilt } from "../resource/rebuild.ts";
import { restore } from "../resource/restore.ts";
import { plausible, type Wanted } from "./plausible.ts";

export interface Request extends Wanted {
  /** The assumption, as it is listed. Without it, the stand-in is made but not listed. */
  readonly text?: string;
  readonly range?: Range;
  /** A better guess than a made-up value. */
  readonly guess?: Value;
}

/** Gives the values that cannot be known here: the user's own if there is one, or else a made-up one that says so. */
export class StandIns {
  private readonly input: PlanInput;
  private readonly work: Work;
  private readonly warn: (diagnostic: Diagnostic) => void;

  constructor(input: PlanInput, work: Work, warn: (diagnostic: Diagnostic) => void) {
    this.input = input;
    this.work = work;
    this.warn = warn;
  }

  value(request: Request): Value {
    const { id, range, guess } = request;
    const written = this.input.standIns.get(id);
    const { own, problem } = written === undefined ? {} : this.usersValue(written, request);
    const value = own ?? guess ?? plausible({ ...request, demand: this.input.demands?.get(id) });
    const text = request.text ?? (written === undefined ? undefined : `${id} cannot be known here.`);
    this.work.budget.spend(10);
    if (problem) this.warn(warning("Invalid stand-in", `The value given for ${id} is not used. ${problem}`, range));
    if (text !== undefined) {
      const used = own ? written : asExpression(value);
      this.work.assume({
        id,
        text,
        range,
        standIn: written ?? used,
        ...(problem && { status: "invalid", problem, used }),
      });
    }
    if (!own && guess) return guess;
    return withMarks(withOrigins(value, "stand-in", id), own ? undefined : [`assumed:${id}`]);
  }

  /**
   * An object of which the user's stand-in may give any attributes. The others are those of `guess`, and count as
   * assumed unless they are written in `config`.
   */
  object(request: Pick<Request, "id" | "text" | "range">, guess: Value, config: Value): Value {
    const { id } = request;
    const own = this.value({ ...request, name: "", guess: objectValue([]) });
    return rebuilt(guess, (part, name) => {
      const given = partAt(own, name);
      const result = given && convert(given, partAt(config, name)?.type ?? DYNAMIC, untraced(this.work));
      if (result?.ok) return result.value;
      const written = partAt(config, name);
      return written?.kind === "null"
        ? withMarks(withOrigins(part, "stand-in", id, [name]), [`assumed:${id}`])
        : restore(part, { address: id, config: written ?? part });
    });
  }

  /** The text of a file that is not supplied. */
  file(path: string): Value {
    const id = `file(${path})`;
    const name = /\.(?:json|ya?ml)(?:\.\w+)?$/.test(path) ? "json" : "text";
    return this.value({ id, name, type: STRING, text: `The file ${path} is not supplied, so a stand-in is read.` });
  }

  private usersValue(source: string, { id, type = DYNAMIC }: Request): { own?: Value; problem?: string } {
    const work = untraced(this.work);
    const parsed = parseExpression(`<${id}>`, source);
    const { value, diagnostics } = evaluateExpression(
      parsed.tree,
      { ...constantScope(this.input, id), constant: false },
      work,
    );
    const mistakes = [...parsed.diagnostics, ...diagnostics];
    const result = convert(value, type, work);
    if (!hasErrors(mistakes) && result.ok && isWhollyKnown(value)) return { own: result.value };
    const problem =
      mistakes[0]?.detail ??
      (result.ok
        ? "It must not refer to anything. For text, use quotes."
        : `It has the wrong type: ${result.message}.`);
    return { problem };
  }
}

/** A guess may come from the state, and an assumption must not give its secrets away. */
function asExpression(value: Value): string {
  return holdsMark(value, "sensitive") ? "(sensitive value)" : valueToJson(value).replaceAll(/([$%])\{/g, "$1$1{");
}
