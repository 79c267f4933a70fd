import { cleanPath, relativePath } from "../../base/index.ts";
import { setType, setValue, STRING, stringValue, type StringValue } from "../../values/index.ts";
import { builtin, param, type Family } from "../builtin.ts";
import { globToPattern } from "../formats/glob.ts";
import { scenarioPath } from "./reading.ts";
import { compile } from "./regex.ts";

/** A scenario may hold files above its root module, so paths are matched as if that lay deep in a tree. */
function anchored(path: string): string {
  return cleanPath(`${"/_".repeat(16)}/${scenarioPath(path)}`);
}

export const FUNCTIONS: Family = {
  fileset: builtin<[StringValue, StringValue]>({
    params: [param("path", STRING), param("pattern", STRING)],
    returns: setType(STRING),
    run([folder, glob], call) {
      const base = anchored(folder.value);
      const { program } = compile(globToPattern(cleanPath(`${base}/${glob.value}`)), call);
      call.work.budget.spend(call.host.files.size * program.programSize());
      const paths = [...call.host.files.keys()].map(anchored).filter((path) => program.matches(path));
      return setValue(
        paths.map((path) => stringValue(relativePath(base, path))),
        STRING,
      );
    },
  }),
};
