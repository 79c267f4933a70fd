// A module of its own, so that it can be loaded after the rest of the core's entry.
export { openSession } from "../../core/internal.ts";
