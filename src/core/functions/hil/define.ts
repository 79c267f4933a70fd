import type { Work } from "../../base/index.ts";
import { boolValue, objectValue, tupleValue, type Origin, type Value } from "../../values/index.ts";
import type { Host } from "../host.ts";
import { Refusal, text, type HilType, type HilValue } from "./value.ts";

export type ParameterType = Exclude<HilType, "unknown"> | "any";

export interface HilCall {
  readonly host: Host;
  readonly work: Work;
  readonly origin: Origin;
}

/** It is called only with known arguments that already have its parameters' types. */
export interface HilFunction {
  readonly parameters: readonly ParameterType[];
  /** The type of any further arguments. */
  readonly rest?: ParameterType;
  readonly returns: HilType;
  readonly call: (args: readonly HilValue[], call: HilCall) => HilValue;
}

interface Argument {
  string: string;
  int: bigint;
  float: number;
  bool: boolean;
  list: readonly Value[];
  map: ReadonlyMap<string, Value>;
  any: HilValue;
}

/** A string that is picked from a list or a map is returned as the value it is, to keep its origin. */
type Result = Omit<Argument, "any" | "string"> & { string: string | Value };

type Arguments<Types extends readonly ParameterType[]> = { [Index in keyof Types]: Argument[Types[Index]] };

export function define<
  const Types extends readonly ParameterType[],
  Returns extends keyof Result,
  Rest extends ParameterType = never,
>(
  signature: { takes: Types; rest?: Rest; returns: Returns },
  run: (args: [...Arguments<Types>, ...Argument[Rest][]], call: HilCall) => Result[Returns],
): HilFunction {
  const { takes: parameters, rest, returns } = signature;
  return {
    parameters,
    rest,
    returns,
    call(args, call) {
      const plain = args.map((value, index) => ((parameters[index] ?? rest) === "any" ? value : contentOf(value)));
      return valueOf(run(plain as Parameters<typeof run>[0], call));
    },
  };
}

function contentOf(value: HilValue): unknown {
  if (typeof value !== "object") return value;
  return "items" in value ? value.items : "entries" in value ? value.entries : "value" in value ? value.value : value;
}

function valueOf(result: Result[keyof Result]): HilValue {
  if (typeof result === "string") return text(result);
  if (typeof result === "boolean") return boolValue(result);
  if (typeof result !== "object" || "kind" in result) return result;
  return "get" in result ? objectValue(result) : tupleValue(result);
}

export function refuse(message: string): never {
  throw new Refusal(message);
}
