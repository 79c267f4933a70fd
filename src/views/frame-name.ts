// A copied iframe carries its opening in its `name`, which the framed page reads as `window.name`. So its address stays
// an ordinary link, and only the page that holds the frame can supply an opening: no link can fake a plan.

/** The link's checksum stands in the name, so that an opening is not shown for another link that was put in its place. */
export function frameName(url: string, packedOpening: string | undefined): string | undefined {
  return packedOpening && `whyplan.${checksumOf(url)}.${packedOpening}`;
}

export function packedOpeningIn(name: string, url: string): string | undefined {
  const start = `whyplan.${checksumOf(url)}.`;
  return name.startsWith(start) ? name.slice(start.length) : undefined;
}

function checksumOf(url: string): string {
  return url.slice(-8);
}
