// Loaded only for a visit with a link, and bundled by itself: see vite.config.ts.
export { decodeLink } from "../../core/light.ts";
