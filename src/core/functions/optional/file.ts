import { baseName, cleanPath, goQuote, utf8Bytes } from "../../base/index.ts";
import {
  BOOL,
  boolValue,
  convert,
  DYNAMIC,
  STRING,
  stringValue,
  unknownValue,
  withMarks,
  type StringValue,
  type Value,
} from "../../values/index.ts";
import { textFunction } from "../arguments.ts";
import { builtin, cannotSimulate, param, refuse, type Caller, type Family, type Template } from "../builtin.ts";
import { toBase64 } from "../bytes.ts";
import { HOME, WORKING_DIRECTORY } from "../host.ts";
import { assumedText } from "./made-up.ts";
import { absolutePath, fileFunction, pathsIn, readText, request, scenarioPath } from "./reading.ts";

function render(template: Template, variables: Value, caller: Caller): Value {
  return caller.render?.(template, variables) ?? cannotSimulate("whyplan cannot render a template here.");
}

export const FUNCTIONS: Family = {
  file: fileFunction("text", 0, (text) => text),
  filebase64: fileFunction("base64", 0, (text) => toBase64(utf8Bytes(text))),
  fileexists: builtin<[StringValue]>({
    params: [param("path", STRING)],
    returns: BOOL,
    run([path], call) {
      const name = request("presence", path.value, call);
      const paths = pathsIn(call.host.files);
      call.work.budget.spend(paths.length);
      const isFolder = name === "." || paths.some((file) => file.startsWith(`${name}/`));
      return isFolder ? refuse(`${goQuote(path.value)} is a folder`) : boolValue(paths.includes(name));
    },
  }),
  templatefile: builtin<[StringValue, Value]>({
    params: [param("path", STRING), param("vars", DYNAMIC)],
    returns: DYNAMIC,
    maybeNull: true,
    run([path, variables], call) {
      const { value: text, marks } = readText(request("text", path.value, call), path.value, call, 0);
      return withMarks(render({ file: scenarioPath(path.value), text }, variables, call), marks);
    },
  }),
  templatestring: builtin<[Value, Value]>({
    params: [param("template", DYNAMIC, "null", "unknown", "untyped"), param("vars", DYNAMIC)],
    returns: STRING,
    run([template, variables], call) {
      if (template.kind === "unknown") return unknownValue(STRING);
      if (template.kind !== "string") return refuse("it must be a string", 0);
      const rendered = render({ file: "the template", text: template.value }, variables, call);
      if (call.host.release.does("nestedTemplates")) return rendered;
      const converted = convert(rendered, STRING, call.work);
      return converted.ok ? converted.value : refuse(`the template's result is not a string`);
    },
  }),
  basename: textFunction(["path"], ([path]) => baseName(path)),
  dirname: textFunction(["path"], ([path]) => cleanPath(path.slice(0, path.lastIndexOf("/") + 1))),
  abspath: builtin<[StringValue]>({
    params: [param("path", STRING)],
    returns: STRING,
    run([{ value: path }], call) {
      if (path.startsWith("/")) return stringValue(cleanPath(path));
      const text = `The working directory is taken to be ${WORKING_DIRECTORY}.`;
      return assumedText(absolutePath(path), { id: "working directory", text }, call);
    },
  }),
  pathexpand: builtin<[StringValue]>({
    params: [param("path", STRING)],
    returns: STRING,
    run([path], call) {
      if (!path.value.startsWith("~")) return path;
      if (!/^~($|[/\\])/.test(path.value)) refuse("only ~ by itself can be expanded, not another user's home");
      const text = `The home directory is taken to be ${HOME}.`;
      return assumedText(cleanPath(`${HOME}/${path.value.slice(1)}`), { id: "home directory", text }, call);
    },
  }),
};
