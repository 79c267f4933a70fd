export async function functionsOnOffer(): Promise<ReadonlyMap<string, { signature: string; summary: string }>> {
  return new Map();
}
