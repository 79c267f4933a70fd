import type { Files } from "../../base/index.ts";

/** What the files beside a program say. Each may be absent. */
export interface Project {
  readonly name: string;
  readonly stack: string;
  readonly region?: string;
  /** The release of pulumi-aws that package.json or requirements.txt names. */
  readonly pinned?: string;
}

export function readProject(files: Files): Project {
  const find = (file: string | undefined, pattern: RegExp): string | undefined =>
    pattern.exec(files.get(file ?? "") ?? "")?.[1];
  const stackFile = [...files.keys()].toSorted().find((file) => /^Pulumi\.[\w-]+\.ya?ml$/.test(file));
  return {
    name: find(files.has("Pulumi.yml") ? "Pulumi.yml" : "Pulumi.yaml", /^name: *["']?([\w.-]+)/m) ?? "project",
    stack: stackFile?.split(".")[1] ?? "dev",
    region: find(stackFile, /^ +aws:region: *["']?([\w-]+)/m),
    pinned:
      find("package.json", /"@pulumi\/aws"\s*:\s*"[\^~>=v ]*(\d+\.\d+\.\d+)/) ??
      find("requirements.txt", /^pulumi[-_]aws *[=~>]= *(\d+\.\d+\.\d+)/m),
  };
}

export const STACK_TYPE = "pulumi:pulumi:Stack";

export function stackName({ name, stack }: Project): string {
  return `${name}-${stack}`;
}

export function urnOf(project: Project, token: string, name: string): string {
  return `urn:pulumi:${project.stack}::${project.name}::${token}::${name}`;
}
