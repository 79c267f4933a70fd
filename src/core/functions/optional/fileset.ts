import { setType, setValue, STRING, stringValue, type StringValue } from "../../values/index.ts";
import { builtin, param, type Family } from "../builtin.ts";
import { globToPattern, relativePath } from "../formats/file-path.ts";
import { absolutePath } from "./reading.ts";
import { compile } from "./regex.ts";

export const FUNCTIONS: Family = {
  fileset: builtin<[StringValue, StringValue]>({
    params: [param("path", STRING), param("pattern", STRING)],
    returns: setType(STRING),
    run([folder, glob], call) {
      const base = absolutePath(folder.value);
      const { program } = compile(globToPattern(absolutePath(`${base}/${glob.value}`)), call);
      call.work.budget.spend(call.host.files.size * program.programSize());
      const paths = [...call.host.files.keys()].map(absolutePath).filter((path) => program.matches(path));
      return setValue(
        paths.map((path) => stringValue(relativePath(base, path))),
        STRING,
      );
    },
  }),
};
