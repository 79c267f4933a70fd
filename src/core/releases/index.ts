export { documented, guessedFrom, recalled, recorded, type Era } from "./difference.ts";
export * from "./providers.ts";
export * from "./recorded.ts";
export * from "./release.ts";
export * from "./version.ts";
