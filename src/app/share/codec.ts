// A module of its own, so that a visit without a link loads no compression before its first plan.
export { decodeLink, linkUrl } from "../../core/light.ts";
