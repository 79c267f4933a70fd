export type * from "./behaviour.ts";
export * from "./block.ts";
export * from "./files.ts";
export type { Catalog, CatalogRelease, ChangesFile, NamesFile } from "./format.ts";
export * from "./history.ts";
export { byNearness, compareProviderReleases } from "./nearest.ts";
export * from "./read-user.ts";
export * from "./schemas.ts";
export { cutUserSchemas, type UserAttribute, type UserBlock, type UserSchemas } from "./user.ts";
