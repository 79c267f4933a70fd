import { terraformType } from "../../engines/pulumi/index.ts";
import { namesFile } from "../../schema/index.ts";
import { loadOnce, type Loader, type Scenario } from "../../session/index.ts";
import { readOutput, withShortGaps, type Output, type TypeOf } from "../../plans/text/index.ts";
import { splitPosts } from "../text/posts.ts";
import { checkReportSize } from "../text/size.ts";

export interface Post {
  readonly text: string;
  readonly output: Output;
}

/** What was reported about a scenario, post by post. */
export async function readPosts({ reported }: Scenario, loader: Loader): Promise<Post[]> {
  if (!reported) return [];
  // The text may come from a link, and then has not been through `readReport`.
  checkReportSize(reported);
  const typeOf = /\[urn=urn:pulumi/.test(reported) ? await pulumiTypes(loader) : undefined;
  return splitPosts(withShortGaps(reported)).map((lines) => ({
    text: lines.join("\n"),
    output: readOutput(lines, typeOf),
  }));
}

async function pulumiTypes(loader: Loader): Promise<TypeOf> {
  const names = (await loadOnce(loader, namesFile("aws"))) as object;
  return (provider, module, className) =>
    provider === "aws" ? terraformType({ module, className }, names) : undefined;
}
