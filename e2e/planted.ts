import fc from "fast-check";

// Projects with secrets planted in them, for the tests of every way out.

/** Each gives the files that hold one secret, and an expression for it. `quoted` is the secret as an HCL string. */
const HIDING_PLACES = {
  literal: (_, quoted) => ({ value: quoted }),
  local: (name, quoted) => ({ main: `locals {\n  ${name} = { a = [${quoted}] }\n}`, value: `local.${name}.a[0]` }),
  default: (name, quoted) => ({ main: `variable "${name}" {\n  default = ${quoted}\n}`, value: `var.${name}` }),
  tfvars: (name, quoted) => ({
    main: `variable "${name}" {\n  sensitive = true\n}`,
    files: { [`${name}.auto.tfvars`]: `${name} = ${quoted}\n` },
    value: `var.${name}`,
  }),
  json: (name, _, secret) => ({
    files: { [`${name}.json`]: JSON.stringify({ a: secret, b: 1 }) },
    value: `jsondecode(file("${name}.json")).a`,
  }),
  file: (name, _, secret) => ({ files: { [`${name}.txt`]: `${secret}\r\n` }, value: `trimspace(file("${name}.txt"))` }),
  module: (name, quoted) => ({
    main: `module "${name}" {\n  source = "./${name}"\n  a      = ${quoted}\n}`,
    files: { [`${name}/main.tf`]: 'variable "a" {}\noutput "b" {\n  value = var.a\n}\n' },
    value: `module.${name}.b`,
  }),
  heredoc: (name, _, secret) => ({
    main: `locals {\n  ${name} = <<-EOT\n    ${secret}\n  EOT\n}`,
    value: `chomp(local.${name})`,
  }),
  base64: (_, __, secret) => ({ value: `base64decode("${Buffer.from(secret).toString("base64")}")` }),
  environment: (name, _, secret) => ({
    main: `variable "${name}" {}`,
    environment: { [`TF_VAR_${name}`]: secret },
    value: `var.${name}`,
  }),
  outside: (name, _, secret) => ({ files: { [`../${name}.txt`]: secret }, value: `file("../${name}.txt")` }),
};

const DISGUISES = [
  (value) => value,
  (value) => `"a-\${${value}}-b"`,
  (value) => `jsonencode({ a = ${value} })`,
  (value) => `base64encode(${value})`,
  (value) => `join(":", ["a", ${value}])`,
];

const USES = [
  (name, value) =>
    `resource "aws_ssm_parameter" "${name}" {\n  name  = "/${name}"\n  type  = "SecureString"\n  value = ${value}\n}`,
  (name, value) =>
    `resource "aws_secretsmanager_secret_version" "${name}" {\n  secret_id     = "${name}"\n  secret_string = ${value}\n}`,
  (name, value) => `resource "terraform_data" "${name}" {\n  triggers_replace = [sensitive(${value})]\n}`,
  (name, value) => `output "${name}" {\n  value     = ${value}\n  sensitive = true\n}`,
  (name, value) => `provider "aws" {\n  alias      = "${name}"\n  access_key = "a"\n  secret_key = ${value}\n}`,
];

/** Its core is letters alone, so that it is spelt the same under every escape, and no pattern knows it. */
const SECRET = fc
  .tuple(fc.stringMatching(/^[a-z]{9}$/), fc.constantFrom("", "$3", ' "q" ', "<&>", "\\", "é9"))
  .map(([letters, tail]) => ({ core: `zq${letters}`, text: `zq${letters}${tail}x` }));

const PLANT = fc.record({
  place: fc.constantFrom(...Object.keys(HIDING_PLACES)),
  disguise: fc.nat(DISGUISES.length - 1),
  use: fc.nat(USES.length - 1),
  secret: SECRET,
  /** What the state has, if the secret has been changed since. */
  earlier: fc.option(SECRET, { nil: undefined, freq: 2 }),
});

export const PLANTS = fc.array(PLANT, { minLength: 4, maxLength: 6 });

/** The files and the environment of a project, as it is now or as it was last applied. Paths are from its root module. */
export function plantedProject(plants, when: "now" | "earlier") {
  const parts = plants.map(({ place, disguise, use, secret, earlier = secret }, index) => {
    const { text } = when === "now" ? secret : earlier;
    const hidden = HIDING_PLACES[place](`s${index}`, JSON.stringify(text), text);
    return { ...hidden, main: `${hidden.main ?? ""}\n${USES[use](`u${index}`, DISGUISES[disguise](hidden.value))}` };
  });
  const unread = plants[0].secret.text;
  const main = `${parts.map((part) => part.main).join("\n")}\nresource "random_password" "made" {\n  length  = 20\n  special = false\n}\n`;
  return {
    files: Object.assign(
      { "main.tf": main, ".env": unread, "other.tfvars": `a = ${JSON.stringify(unread)}` },
      ...parts.map(({ files }) => files),
    ),
    environment: Object.assign({}, ...parts.map(({ environment }) => environment)),
  };
}

export function secretsOf(plants, state: string): string[] {
  const made = JSON.parse(state).resources.find(({ type }) => type === "random_password").instances[0].attributes
    .result;
  return [made, ...plants.flatMap(({ secret, earlier = secret }) => [secret.core, earlier.core])];
}

/** Those of the secrets that a text holds, as they are or in Base64, once or twice over. */
export function leakedIn(text: string, secrets: readonly string[]): string[] {
  const decoded = (encoded: string) =>
    (encoded.match(/[A-Za-z\d+/]{12,}/g) ?? []).map((run) => Buffer.from(run, "base64")).join("\n");
  const all = [text, decoded(text), decoded(decoded(text))].join("\n");
  return secrets.filter((secret) => all.includes(secret));
}
