import { goQuote } from "../../base/index.ts";
import {
  DYNAMIC,
  isWhollyKnown,
  listType,
  listValue,
  mapType,
  mapValue,
  partTypes,
  unify,
  unknownValue,
  type Type,
  type Value,
} from "../../values/index.ts";
import { unifiedTo } from "../arguments.ts";
import { cannotSimulate, param, refuse, type Caller, type Family } from "../builtin.ts";

const VALUES = param("vals", DYNAMIC, "null", "unknown", "untyped");

function sharedType(values: readonly Value[], instead: string, { host }: Caller): Type {
  if (host.release.does("dropsListAndMap")) refuse(`it was removed in Terraform 0.15; write ${instead} instead`);
  return unify(values.map(({ type }) => type)) ?? refuse("it needs at least one value, and all of one type");
}

/** The functions that later releases removed. */
export const FUNCTIONS: Family = {
  list: {
    params: [],
    rest: VALUES,
    returns: (args, caller) => listType(sharedType(args, "tolist([...])", caller)),
    run: (args, call) => listValue(args.map((arg) => unifiedTo(partTypes(call.type)[0]!, arg, call))),
  },
  map: {
    params: [],
    rest: VALUES,
    returns(args, caller) {
      const element = sharedType(
        args.filter((_, index) => index % 2 === 1),
        "tomap({...})",
        caller,
      );
      return args.length % 2 === 0 ? mapType(element) : refuse("every key needs a value");
    },
    run(args, call) {
      if (!args.every(isWhollyKnown)) return unknownValue(call.type);
      const entries = new Map<string, Value>();
      for (let index = 0; index < args.length; index += 2) {
        const key = args[index]!;
        if (key.kind !== "string") return refuse("every key must be a string");
        if (entries.has(key.value)) refuse(`the key ${goQuote(key.value)} is given twice`);
        entries.set(key.value, unifiedTo(partTypes(call.type)[0]!, args[index + 1]!, call));
      }
      return mapValue(entries);
    },
  },
  defaults: {
    params: [
      { ...VALUES, name: "input" },
      { ...VALUES, name: "defaults" },
    ],
    returns: DYNAMIC,
    run: () =>
      cannotSimulate("whyplan does not simulate the experimental function defaults, which Terraform 1.3 removed."),
  },
};
