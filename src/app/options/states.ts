import { STATE_FILE, type Scenario } from "../../core/light.ts";
import { moved } from "../files/paths.ts";
import { fileText } from "../store/work.ts";

// The State tab is always the state in use. Any other waits in a file of its own.

const WORKSPACES = "terraform.tfstate.d/";

function stateOf(workspace: string | undefined): string {
  return `${WORKSPACES}${workspace ?? "default"}/${STATE_FILE}`;
}

/** Those that have a state among the files. */
export function workspacesIn({ files }: Scenario): string[] {
  return Object.keys(files).flatMap((path) => (path.startsWith(WORKSPACES) && path.split("/")[1]) || []);
}

/** In a project with a state for each workspace, the State tab goes with the workspace, as it does in Terraform. */
export function inWorkspace(scenario: Scenario, name: string): Scenario {
  const workspace = name === "" || name === "default" ? undefined : name;
  const [left, entered] = [stateOf(scenario.workspace), stateOf(workspace)];
  if (workspacesIn(scenario).length === 0 || left === entered) return { ...scenario, workspace };
  const files = moved(moved(scenario.files, STATE_FILE, left), entered, STATE_FILE);
  return { ...scenario, workspace, files, drift: undefined };
}

export function isOtherState(path: string): boolean {
  return path !== STATE_FILE && /\.tfstate(\.backup)?$/.test(path);
}

/** As `-state` does. A workspace's state brings its workspace. */
export function withState(scenario: Scenario, path: string): Scenario {
  const workspace = workspacesIn(scenario).find(
    (name) => stateOf(name) === path && name !== (scenario.workspace ?? "default"),
  );
  if (workspace) return inWorkspace(scenario, workspace);
  return { ...scenario, files: { ...scenario.files, [STATE_FILE]: fileText(scenario, path) ?? "" }, drift: undefined };
}
