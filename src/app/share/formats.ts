import { linkUrl, type Link } from "../../core/light.ts";

const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** For HTML and XML, which has no way at all to hold most control characters. */
export function escapeMarkup(text: string): string {
  return text.replaceAll(/[&<>"]|[^\P{Cc}\n\t]|[\p{Cs}\uFFFE\uFFFF]/gu, (character) => ENTITIES[character] ?? "\uFFFD");
}

export function markdownLink(site: string, link: Link, title: string): string {
  const text = title.replaceAll(/\s+/g, " ").replaceAll(/[\\`*_[\]<>&~|$]/g, "\\$&");
  return `[${text}](${linkUrl(site, link)})`;
}

export function iframeSnippet(site: string, link: Link, title: string): string {
  const source = escapeMarkup(linkUrl(`${site}?embed`, link));
  return `<iframe src="${source}" title="${escapeMarkup(title)}" width="100%" height="760" loading="lazy" style="border: 0"></iframe>`;
}
