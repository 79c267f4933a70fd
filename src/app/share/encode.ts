// A module of its own, so that no compression is loaded before a link has to be made.
export { linkUrl } from "../../core/light.ts";
