import { DYNAMIC, STRING, unknownValue, type StringValue } from "../../values/index.ts";
import { builtin, param, type Family } from "../builtin.ts";
import { readYaml } from "../formats/yaml-read.ts";

export const FUNCTIONS: Family = {
  yamldecode: builtin<[StringValue]>({
    params: [param("src", STRING)],
    returns: DYNAMIC,
    maybeNull: true,
    run([{ value: text }], { work, host: { release } }) {
      work.budget.spend(200 + text.length * 20);
      const value = readYaml(text, release.does("yamlIntegers"));
      return value.kind === "null" && !release.does("decodesNullYaml") ? unknownValue() : value;
    },
  }),
};
