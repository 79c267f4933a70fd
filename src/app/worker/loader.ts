import type { Loader } from "../../core/internal.ts";

declare const SCHEMA_STAMP: string;

/** The site's folder: a built worker lies in its assets/. */
const SITE = new URL(import.meta.env.DEV ? "/" : "../", location.href);

let checking: Promise<void> | undefined;

/** Schema files refer to each other by position, so those of two deployments must never be mixed. */
async function checkDeployment(): Promise<void> {
  const response = await fetch(new URL("stamp.txt", SITE), { cache: "no-store" });
  if (response.ok && (await response.text()) !== SCHEMA_STAMP) {
    throw new Error("a newer whyplan has been published, so reload the page");
  }
}

async function fetchSchema(path: string): Promise<unknown> {
  const response = await fetch(new URL(`schemas/${path}?${SCHEMA_STAMP}`, SITE));
  if (!response.ok) throw new Error(`status ${response.status}`);
  return response.json();
}

export const loader: Loader = async (path) => {
  if (import.meta.env.PROD) checking ??= checkDeployment().finally(() => (checking = undefined));
  try {
    const [schema] = await Promise.all([fetchSchema(path), checking]);
    return schema;
  } catch (cause) {
    if (!(cause instanceof Error)) throw cause;
    throw new Error(`The provider schema ${path} could not be fetched (${cause.message}).`, { cause });
  }
};
