import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";

// The built package, unpacked outside the checkout with only the dependencies that it declares. Run `npm run build` first.

const checkout = fileURLToPath(new URL("..", import.meta.url));
const project = mkdtempSync(join(tmpdir(), "whyplan-package-"));
const installed = join(project, "node_modules/whyplan");
const manifest = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8"));
const command = join(installed, manifest.bin.whyplan);
const run = (program, args) => execFileSync(program, args, { cwd: project, encoding: "utf8", stdio: "pipe" });
const scenario = join(checkout, "e2e/recordings/threads/vpn-dns-order");

beforeAll(() => {
  // Packing the checkout itself would run `prepare`, and build again under the other tests.
  const staged = join(project, "staged");
  mkdirSync(staged);
  writeFileSync(join(staged, "package.json"), JSON.stringify({ ...manifest, scripts: {} }));
  run("cp", ["-R", join(checkout, "dist"), staged]);
  const tarball = run("npm", ["pack", "--silent", staged]).trim();
  mkdirSync(installed, { recursive: true });
  run("tar", ["-xzf", tarball, "-C", installed, "--strip-components=1"]);
  for (const name of Object.keys(manifest.dependencies)) {
    mkdirSync(dirname(join(project, "node_modules", name)), { recursive: true });
    symlinkSync(join(checkout, "node_modules", name), join(project, "node_modules", name));
  }
}, 180_000);

afterAll(() => rmSync(project, { recursive: true }));

test("plan, explain and --version work", () => {
  expect(run("node", [command, "plan", scenario])).toContain("Plan: 1 to add");
  expect(run("node", [command, "explain", scenario, "--provider", "aws=3.55.0"])).toContain(
    "The first known good release is 4.0.0",
  );
  expect(run("node", [command, "--version"])).toBe(`${manifest.version}\n`);
});

test("serve gives out the site and nothing else", async () => {
  const server = spawn("node", [command, "serve", "--port", "0"]);
  onTestFinished(() => void server.kill());
  const { hostname, port } = new URL(String((await once(server.stdout, "data"))[0]));
  const status = async (path) => (await once(get({ hostname, port, path }), "response"))[0].resume().statusCode;
  expect(hostname).toBe("127.0.0.1");
  expect(await Promise.all(["/", "/schemas/catalog.json"].map(status))).toEqual([200, 200]);
  expect(
    await Promise.all(["/../node/cli.js", "/%2e%2e/%2e%2e/package.json", "/..%2fnode%2fcli.js", "/%"].map(status)),
  ).toEqual([404, 404, 404, 404]);
});

test("the manual's library example runs, and its types check", () => {
  const [, example] = /```ts\n([^]*?)```/.exec(readFileSync(join(checkout, "docs/command.md"), "utf8"));
  writeFileSync(join(project, "example.mjs"), example);
  expect(run("node", ["example.mjs"])).toContain("# aws_sqs_queue.jobs will be created");

  const typed = `${example}\nimport { answer } from "whyplan/triage";\nvoid answer;\n// @ts-expect-error\nresult.text satisfies number;\n`;
  writeFileSync(join(project, "example.mts"), typed);
  const tsc = join(checkout, "node_modules/.bin/tsc");
  expect(run(tsc, ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2023", "example.mts"])).toBe("");
});

test.each(["whyplan", "whyplan/triage", "whyplan/node"])("%s exports what the manual lists, and no more", (entry) => {
  const rows = readFileSync(join(checkout, "docs/command.md"), "utf8")
    .split("\n")
    .map((line) => line.split("|").map((cell) => cell.trim().replaceAll("`", "")));
  const listed = rows.flatMap(([, name, names]) => (name === entry ? names.split(", ") : []));
  const exported = run("node", ["-e", `import("${entry}").then((all) => console.log(Object.keys(all).join()))`]);
  expect(exported.trim().split(",").sort()).toEqual(listed.sort());
});
