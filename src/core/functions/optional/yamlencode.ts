import { DYNAMIC, isWhollyKnown, STRING, stringValue, unknownValue, type Value } from "../../values/index.ts";
import { payFor } from "../arguments.ts";
import { builtin, param, type Family } from "../builtin.ts";
import { writeYaml } from "../formats/yaml-write.ts";

/** Apart from `yamldecode`, since writing needs no parser. */
export const FUNCTIONS: Family = {
  yamlencode: builtin<[Value]>({
    params: [param("value", DYNAMIC, "null", "untyped")],
    returns: STRING,
    maybeNull: true,
    run([value], call) {
      if (!isWhollyKnown(value)) return unknownValue(STRING);
      payFor([value], call);
      return stringValue(writeYaml(value));
    },
  }),
};
