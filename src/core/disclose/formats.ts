import { linkUrl, type Link } from "../session/link.ts";

const UNTITLED = "Open this plan in whyplan";
/** In pixels. An embed of this height shows its configuration, plan and steps without the script that fits it. */
const EMBED_HEIGHT = 1000;

const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** For HTML and XML, which has no way at all to hold most control characters. */
export function escapeMarkup(text: string): string {
  return text.replaceAll(/[&<>"]|[^\P{Cc}\n\t]|[\p{Cs}\uFFFE\uFFFF]/gu, (character) => ENTITIES[character] ?? "\uFFFD");
}

export function markdownLink(site: string, link: Link, title: string = UNTITLED): string {
  const text = title.replaceAll(/\s+/g, " ").replaceAll(/[\\`*_[\]<>&~|$]/g, "\\$&");
  return `[${text}](${linkUrl(site, link)})`;
}

export function iframeSnippet(site: string, link: Link, title: string = UNTITLED, name?: string): string {
  const page = site.replace(/#.*/s, "");
  const source = escapeMarkup(linkUrl(`${page}${page.includes("?") ? "&" : "?"}embed`, link));
  const named = name === undefined ? "" : ` name="${escapeMarkup(name)}"`;
  return `<iframe src="${source}" title="${escapeMarkup(title)}" width="100%" height="${EMBED_HEIGHT}" loading="lazy" style="border: 0"${named}></iframe>`;
}
