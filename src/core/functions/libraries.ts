export type LibraryName = string;
export type Libraries = ReadonlyMap<LibraryName, unknown>;

export function librariesNeeded(_text: string): LibraryName[] {
  return [];
}

export async function loadLibraries(_names: Iterable<LibraryName>): Promise<Libraries> {
  return new Map();
}
