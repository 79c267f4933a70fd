import { terraformType } from "../../engines/pulumi/index.ts";
import { saidIn, type Said } from "../../explain/index.ts";
import { readOutput, withoutPlans, withShortGaps, type Output, type TypeOf } from "../../plans/text/index.ts";
import { namesFile } from "../../schema/index.ts";
import { loadOnce, type Loader, type Scenario } from "../../session/index.ts";
import { withOwners } from "../text/owners.ts";
import { splitPosts, type PostText } from "../text/posts.ts";
import { checkReportSize } from "../text/size.ts";

export interface Post extends PostText {
  readonly output: Output;
  readonly said: Said;
}

/** What was reported about a scenario, post by post, with the reporter's first. */
export async function readPosts({ reported }: Pick<Scenario, "reported">, loader: Loader): Promise<Post[]> {
  if (!reported) return [];
  // The text may come from a link, and then has not been through `readReport`.
  checkReportSize(reported);
  const typeOf = /\[urn=urn:pulumi|\[diff: [-+~]/.test(reported) ? await pulumiTypes(loader) : undefined;
  const posts = splitPosts(withShortGaps(reported));
  const reporters = saidIn(posts.flatMap(({ byReporter, lines }) => (byReporter ? withoutPlans(lines) : [])));
  const saids = posts.map(({ byReporter, lines }) => (byReporter ? reporters : saidIn(withoutPlans(lines))));
  const thread = [...new Set(saids)].map(({ prose }) => prose).join("\n");
  return posts.map((post, index) => {
    const own = saids[index]!;
    // Whoever adds a plan to a thread about a change that keeps coming back means that theirs does too.
    const said = {
      ...own,
      thread,
      headline: reporters.headline || own.headline,
      recurs: own.recurs || reporters.recurs,
      complains: own.complains || reporters.complains,
    };
    return { ...post, said, output: withOwners(readOutput(post.lines, typeOf), reported) };
  });
}

export function hasOutput({ output }: Post): boolean {
  return output.errors.length + output.plans.length + output.tolerated.length > 0;
}

/** The post whose output is to be explained: the reporter's, or a commenter's if the reporter shows none. */
export function leadPost(posts: readonly Post[]): Post | undefined {
  return posts.find(hasOutput);
}

async function pulumiTypes(loader: Loader): Promise<TypeOf> {
  const names = (await loadOnce(loader, namesFile("aws"))) as object;
  return (provider, module, className) =>
    provider === "aws" ? terraformType({ module, className }, names) : undefined;
}
