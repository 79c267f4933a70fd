export * from "./address.ts";
export * from "./decode.ts";
export * from "./flatmap.ts";
export * from "./prior-state.ts";
export * from "./provider-address.ts";
export * from "./read.ts";
export * from "./state.ts";
export * from "./write.ts";
