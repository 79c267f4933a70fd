import { keywordOf, traversalsIn, type Block, type Body, type Expression } from "../syntax/index.ts";
import { unquoted } from "./constants.ts";
import { declarationOf, layout, onlyBlock, reportReserved, splitBody, withEscaped } from "./content.ts";
import type { Loading } from "./loading.ts";
import type { Provisioner } from "./module.ts";
import { parseReference } from "./reference.ts";

const PROVISIONER = layout(
  { when: {}, on_failure: {} },
  { connection: {}, lifecycle: {}, _: { needs: "escapingBlocks" } },
);

const VENDORS = ["chef", "habitat", "puppet", "salt-masterless"];

export function decodeProvisioner(loading: Loading, block: Block, sharedConnection: Body | undefined): Provisioner {
  const type = block.labels[0]!;
  if (VENDORS.includes(type) && loading.release.does("dropsVendorProvisioners"))
    loading.error(`The "${type}" provisioner has been removed`, "Run the tool through remote-exec.", block.headerRange);
  const { content, rest } = splitBody(loading, block.body, PROVISIONER);
  reportReserved(loading, content, "provisioner", ["lifecycle"]);
  choose(loading, content.value("on_failure"), "on_failure", ["fail", "continue"]);
  const when = choose(loading, content.value("when"), "when", ["create", "destroy"]);
  const body = withEscaped(loading, content, rest);
  const connection = onlyBlock(loading, content, "connection")?.body;
  if (when === "destroy") for (const part of [body, connection, sharedConnection]) checkSelfContained(loading, part);
  return { ...declarationOf(block), type, when, body, connection };
}

/** The first word is the default. */
function choose<Word extends string>(
  loading: Loading,
  value: Expression | undefined,
  name: string,
  words: [Word, Word],
): Word {
  if (!value) return words[0];
  const written = keywordOf(unquoted(loading, value, "keywords"));
  const word = words.find((candidate) => candidate === written);
  if (!word) loading.error(`Invalid "${name}" keyword`, `Write ${words.join(" or ")}.`, value.range);
  return word ?? words[0];
}

/** What a destroy provisioner refers to may be gone by the time it runs. */
function checkSelfContained(loading: Loading, body: Body | undefined): void {
  for (const { value } of body?.attributes ?? []) {
    const outside = traversalsIn(value).some((traversal) => {
      if (["self", "path", "terraform", "tofu"].includes(traversal.root)) return false;
      const reference = parseReference(traversal);
      return reference.kind === "invalid" || !["count.index", "each.key"].includes(reference.address);
    });
    if (!outside || !loading.release.does("selfContainedDestroyProvisioners")) continue;
    const detail = "A provisioner that runs on destroy can refer only to self, count.index and each.key.";
    loading.error("Invalid reference from destroy provisioner", detail, value.range);
  }
}
