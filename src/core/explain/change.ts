export type { ResourceChange as Change } from "../plans/index.ts";
