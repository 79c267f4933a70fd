import { functionNames } from "../../functions/index.ts";
import { Release } from "../../releases/index.ts";
import { bodyOf, membersOf, type Block } from "../../schema/index.ts";
import { isPulumi, type Scenario, type Session } from "../../session/index.ts";

/** The words of Terraform's language, files and printed output, and of the clouds' addresses and policies. */
const TERRAFORM = `
  terraform tofu opentofu tf tfvars tfstate json yaml yml hcl tpl tftpl txt auto lock hashes main override modules registry
  hashicorp builtin io org com net example resource data ephemeral variable var locals local output module provider
  providers required version versions source backend cloud alias configuration aliases count index for each key value
  depends on lifecycle create before destroy prevent ignore changes all replace triggered by triggers precondition
  postcondition condition error message validation type default description sensitive nullable dynamic content iterator
  labels moved from to removed import id check assert provisioner exec remote connection when self path root cwd workspace
  string number bool list set map object tuple any optional null true false if else endif endfor in eot eof input
  serial lineage outputs resources mode managed name instances schema attributes flat private dependencies status tainted
  deposed results identity get attr primary meta deleted format planned values child address change actions after
  unknown paths reason prior state expressions expression constant references config variables calls relevant applyable
  complete errored timestamp drift no op read update delete will be must replaced created destroyed updated place known
  apply forces replacement plan add unchanged hidden blocks elements the of and is not new computed
  arn aws amazonaws amazon iam sts us eu ap sa ca me af gov cn east west north south central northeast southeast
  http https www git ssh tcp udp statement effect allow deny action principal service sid role user policy assume
  vpc subnet sg sgr ami eni igw rtb vol compute internal googleapis projects subscriptions microsoft resourcegroups withheld`;

const PULUMI = `
  pulumi ts js py as const let export async await def none return function urn stack custom inputs parent latest checkpoint
  deployment manifest package requirements runtime nodejs python args opts`;

/** Splits `dnsServers` and `dns_servers` alike. */
function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/[a-z\d]+/g) ?? [];
}

/** The words that are Terraform's or a provider's, and so tell nothing about whose configuration this is. */
export function vocabularyOf(scenario: Scenario, session: Session): (word: string) => boolean {
  const words = new Set(
    wordsIn(`${TERRAFORM} ${isPulumi(scenario) ? PULUMI : ""} ${functionNames(new Release()).join(" ")}`),
  );
  const add = (text: string): void => wordsIn(text).forEach((word) => words.add(word));
  const seen = new Set<Block>();
  const addBlock = (block: Block | undefined): void => {
    if (!block || seen.has(block)) return;
    seen.add(block);
    for (const [name, member] of membersOf(block)) {
      add(
        `${name} ${member.allowed?.join(" ") ?? ""} ${member.default?.kind === "string" ? member.default.value : ""}`,
      );
      addBlock(bodyOf(member));
    }
  };
  const { providers } = session.releases();
  for (const [provider, release] of Object.entries(providers)) {
    add(provider);
    addBlock(session.schemas.providerBlock(provider, release));
  }
  const texts = [...Object.values(scenario.files), scenario.plan ?? "", scenario.reported ?? ""].join("\n");
  for (const [, type = ""] of texts.matchAll(/(?:\b(?:resource|data) +|"type": ?)"([a-z\d]+_\w+)"/g)) {
    add(type);
    const provider = type.split("_")[0]!;
    for (const mode of ["managed", "data"] as const) {
      const found = session.schemas.lookup(provider, providers[provider], mode, type);
      if (found.kind === "found") addBlock(found.schema.block);
    }
  }
  for (const { instance, schema } of isPulumi(scenario) ? (session.history()?.plan.resources ?? []) : []) {
    add(instance.type);
    addBlock(schema);
  }
  return (word) =>
    words.has(word.toLowerCase()) || word.split(/(?<=[a-z\d])(?=[A-Z])/).every((part) => words.has(part.toLowerCase()));
}
