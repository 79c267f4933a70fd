import { variableFiles, type Scenario } from "../../core/light.ts";
import { changeScenario, currentScenario } from "../store/work.ts";

/** The tfvars files that Terraform reads only if `-var-file` names them. */
export function optionalVariableFiles({ files }: Scenario): string[] {
  const found = Object.entries(files).filter(([path]) => /\.tfvars(\.json)?$/.test(path));
  const automatic = variableFiles(new Map(found));
  return found.flatMap(([path]) => (automatic.includes(path) ? [] : path));
}

export function unusedVariableFiles(scenario: Scenario): string[] {
  return optionalVariableFiles(scenario).filter((path) => !scenario.varFiles?.includes(path));
}

/** The one that was switched on last wins, as the last `-var-file` does. */
export function switchVariableFile(path: string, on: boolean): void {
  const scenario = currentScenario();
  const varFiles = [...(scenario.varFiles ?? []).filter((other) => other !== path), ...(on ? [path] : [])];
  changeScenario(
    { ...scenario, varFiles: varFiles.length > 0 ? varFiles : undefined },
    `${path} is ${on ? "now" : "no longer"} in use.`,
  );
}
