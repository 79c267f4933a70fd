const POST_HEADING = /^(?:\[[\w-]+(?:\[bot\])?\]|@?[\w-]+ commented (?:on )?.{3,40})$/;

/** Each post is read by itself, at a cost however short it is. */
const MOST_POSTS = 100;

/** The posts of a thread, the opening one first; of a very long one, the last holds the rest. Anything else is one post. */
export function splitPosts(cleaned: string): string[][] {
  const posts: string[][] = [[]];
  let headings = 0;
  const lines = cleaned.split("\n");
  for (const [index, line] of lines.entries()) {
    const heading =
      POST_HEADING.test(line) &&
      !/^\[(?:snip|redacted|truncated|\d+)\]$/i.test(line) &&
      !lines[index - 1] &&
      !lines[index + 1];
    // Above the first heading there is only the title, unless the opening post has no heading of its own.
    if (!heading) posts.at(-1)!.push(line);
    else if (posts.length < MOST_POSTS && (headings++ > 0 || posts[0]!.filter(Boolean).length > 3)) posts.push([]);
  }
  return posts;
}
