import { FENCE } from "../../plans/text/index.ts";

/** One post of a thread. Text that is no thread is one post. */
export interface PostText {
  readonly author?: string;
  readonly lines: readonly string[];
  /** It is the opening post, or a later one by its author. */
  readonly byReporter: boolean;
}

const NAME = String.raw`@?(?<author>[\w-]+(?:\[bot\])?)`;
const WHEN = String.raw`(?:on \w{3,9} \d.{0,20}|\w{3,9} \d\d?, \d{4}|(?:\d+|an?|last) \w+(?: ago)?|yesterday)`;
/** The line above a post: in a saved thread, on GitHub's older and newer pages, and in an export. */
const HEADINGS = [
  String.raw`^\[${NAME}\]$`,
  String.raw`^\**${NAME}\** (?:commented|replied|wrote)(?: .{3,40}|:)?$`,
  String.raw`^${NAME} (?:opened (?:this issue )?)?(?=on \w{3} \d+(?:, \d{4})?\b|\d+ \w+ ago)${WHEN}$`,
  String.raw`^${NAME} · [a-z ]+ · \d{4}-\d\d-\d\d$`,
].map((source) => new RegExp(source));
/** Words in brackets that are no names: marks for what was cut, a log's levels, and sections of an INI file. */
const NO_NAME =
  /^(?:snip|redacted|truncated|output|default|debug|info|warn|error|trace|opened|edited|updated|created|released|closed|\d+)$/i;

/** Each post is read by itself, at a cost however short it is. */
const MOST_POSTS = 100;

/** The posts of a thread, the reporter's first; of a very long one, the last holds the rest. */
export function splitPosts(cleaned: string): PostText[] {
  const posts: { author?: string; lines: string[] }[] = [{ lines: [] }];
  const lines = cleaned.split("\n");
  let fenced = false;
  for (const [at, line] of lines.entries()) {
    if (FENCE.test(line)) fenced = !fenced;
    // A post may have lost the end of its fence, so a heading that stands apart counts even in one.
    const mayHead = !fenced || (!lines[at - 1] && !lines[at + 1]) || !line.startsWith("[");
    const author = mayHead && line.length < 100 ? authorIn(line) : undefined;
    const last = posts.at(-1)!;
    if (author === undefined) last.lines.push(line);
    // Above the first heading there is only the title, unless the opening post has no heading of its own.
    else if (
      posts.length === 1 &&
      last.author === undefined &&
      (isTitle(last.lines) || / opened | · description/.test(line))
    )
      last.author = author;
    // Whoever sends the issue form unfilled gives the report in their next post.
    else if (posts.length === 1 && author === last.author && isBlankForm(last.lines)) last.lines.push("");
    else if (posts.length < MOST_POSTS) posts.push({ author, lines: [] });
    if (author !== undefined) fenced = false;
  }
  const reporter = posts[0]!.author;
  return posts
    .map((post, index) => ({
      ...post,
      byReporter: index === 0 || (reporter !== undefined && post.author === reporter),
    }))
    .toSorted((a, b) => Number(b.byReporter) - Number(a.byReporter));
}

function authorIn(line: string): string | undefined {
  const author = HEADINGS.map((heading) => heading.exec(line)?.groups!.author).find(Boolean);
  return author === undefined || NO_NAME.test(author) ? undefined : author;
}

function isTitle(lines: readonly string[]): boolean {
  const written = lines.filter(Boolean);
  return written.length <= 3 && !written.some((line) => /(?:terraform|tofu|provider)\W+v?\d|[={]/i.test(line));
}

function isBlankForm(lines: readonly string[]): boolean {
  return lines.every((line) => line.startsWith("#") || FENCE.test(line) || !/\w/.test(line));
}
