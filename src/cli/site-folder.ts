import { fileURLToPath } from "node:url";

/** The built site. This file is two folders below the package's root, in the source and in the build alike. */
export const SITE_FOLDER: string = fileURLToPath(new URL("../../dist/site", import.meta.url));
