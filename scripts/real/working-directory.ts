import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { compareVersions } from "../../src/core/releases/index.ts";
import { providerProgram, sandboxProgram, terraformProgram } from "./programs.ts";

export interface Project {
  /** Contents by path from the root module. */
  readonly files: ReadonlyMap<string, string | Uint8Array>;
  /** `1.15.5`, or `tofu-1.11.5`. */
  readonly terraform: string;
  /** Releases by name, or by `namespace/name` outside `hashicorp`. */
  readonly providers?: Readonly<Record<string, string>>;
}

export interface Answer {
  readonly status: number;
  /** Standard output and standard error together. */
  readonly text: string;
}

/** Runs a shell command in the project's folder, where `terraform` is the release that was asked for. */
export type Shell = (command: string) => Answer;

const LONGEST_COMMAND_MS = 540_000;

/**
 * Does `work` in a throw-away copy of the project, after `terraform init`. Every command runs in an empty network
 * namespace, and sees nothing of the caller's environment but `PATH`. If `init` fails, each command gives that failure.
 */
export function inWorkingDirectory<Result>(project: Project, work: (shell: Shell) => Result): Result {
  const home = mkdtempSync(join(tmpdir(), "whyplan-real-"));
  const [folder, plugins] = [join(home, "project"), join(home, "plugins")];
  try {
    for (const made of [folder, plugins, join(home, "bin")]) mkdirSync(made);
    for (const [path, content] of project.files) write(join(folder, path), content);
    symlinkSync(terraformProgram(project.terraform), join(home, "bin/terraform"));
    for (const [provider, version] of Object.entries(project.providers ?? {}))
      addPlugin(plugins, project.terraform, provider, version);
    if (project.providers?.aws) keepAwsOffline(folder, project.providers.aws);

    const shell: Shell = (command) => isolated(command, folder, home);
    const init = shell(`terraform init -no-color -input=false -plugin-dir=${plugins}`);
    return work(init.status === 0 ? shell : () => init);
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

function write(path: string, content: string | Uint8Array, mode?: number): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content, { mode });
}

/** Terraform hashes a plugin's file on every run, so the file is a short script that starts the large program. */
function addPlugin(plugins: string, terraform: string, provider: string, version: string): void {
  const [name, namespace = "hashicorp"] = provider.split("/").reverse() as [string, string?];
  const isTofu = terraform.startsWith("tofu-");
  const host = isTofu ? "registry.opentofu.org" : "registry.terraform.io";
  const platform = `linux_${process.arch === "x64" ? "amd64" : process.arch}`;
  const isFlat = !isTofu && compareVersions(terraform, "0.13.0") < 0;
  const folder = isFlat ? plugins : join(plugins, host, namespace, name, version, platform);
  const script = `#!/bin/sh\nexec "${providerProgram(name, version)}" "$@"\n`;
  write(join(folder, `terraform-provider-${name}_v${version}_x4`), script, 0o755);
}

/** The aws provider calls the cloud while it configures itself, unless it is told to skip each call. */
function keepAwsOffline(folder: string, version: string): void {
  const calls = ["credentials_validation", "requesting_account_id", "metadata_api_check", "region_validation"];
  if (compareVersions(version, "4.27.0") < 0) calls.push("get_ec2_platforms");
  const hasBlock = readdirSync(folder)
    .filter((name) => name.endsWith(".tf"))
    .some((name) => /^\s*provider\s+"?aws"?\s*\{/m.test(readFileSync(join(folder, name), "utf8")));
  const block = ['provider "aws" {', ...calls.map((call) => `  skip_${call} = true`), "}", ""].join("\n");
  write(join(folder, hasBlock ? "zz_override.tf" : "zz_provider.tf"), block);
}

function isolated(command: string, folder: string, home: string): Answer {
  // In a process namespace of their own, Terraform and its plugins end with the command, even after a timeout.
  const sandbox = ["--dev-bind", "/", "/", "--proc", "/proc", "--unshare-net", "--unshare-pid", "--die-with-parent"];
  const { status, stdout, stderr, error } = spawnSync(
    sandboxProgram(),
    [...sandbox, "sh", "-c", `exec 2>&1; ${command}`],
    {
      cwd: folder,
      env: {
        PATH: `${join(home, "bin")}:${process.env.PATH}`,
        HOME: home,
        CHECKPOINT_DISABLE: "1",
        AWS_ACCESS_KEY_ID: "test",
        AWS_SECRET_ACCESS_KEY: "test",
        AWS_DEFAULT_REGION: "us-east-1",
        AWS_EC2_METADATA_DISABLED: "true",
      },
      stdio: ["ignore", "pipe", "pipe"],
      encoding: "utf8",
      maxBuffer: 2 ** 28,
      timeout: LONGEST_COMMAND_MS,
    },
  );
  if (error) throw error;
  if (stderr) throw new Error(`The command could not be run in an empty network namespace: ${stderr}`);
  return { status: status ?? 1, text: stdout };
}
