import { cleanPath, relativePath } from "../../base/index.ts";
import { setType, setValue, STRING, stringValue, type StringValue } from "../../values/index.ts";
import { builtin, param, type Family } from "../builtin.ts";
import { globToPattern, reachOf } from "../formats/glob.ts";
import { pathsIn, scenarioPath } from "./reading.ts";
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
      const matches = (path: string): boolean => program.matches(anchored(path));
      const pattern = cleanPath(`${folder.value || "."}/${glob.value}`);
      const { top, depth } = reachOf(pattern);
      call.host.files.onRequest?.({ wants: "names", path: scenarioPath(top), written: top, pattern, depth, matches });
      const paths = pathsIn(call.host.files);
      call.work.budget.spend(paths.length * program.programSize());
      return setValue(
        paths.filter(matches).map((path) => stringValue(relativePath(base, anchored(path)))),
        STRING,
      );
    },
  }),
};
