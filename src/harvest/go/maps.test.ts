import { describe, expect, it } from "vitest";
import { Image, words } from "./image.testing.ts";
import { likelyMaps } from "./maps.ts";

const SEED = 0x12_3456_789a_bcde;

/** Eight slots, of which these are used. A key's value is its length. */
function slots(image, keys) {
  return Array.from({ length: 8 }, (_, slot) => {
    const key = keys[slot];
    return { used: key !== undefined, key: key ? image.string(key) : words(0, 0), value: words(key?.length ?? 0) };
  });
}

function entriesOf(image, storageSize, header) {
  const type = image.type(
    "map",
    "map[string]int",
    8,
    image.stringType,
    image.intType,
    image.type("struct", "slots", storageSize),
  );
  const entries = image.value(type, words(header && image.add(header))).entries();
  return Object.fromEntries([...entries].map(([key, value]) => [key, value.primitive()]));
}

describe("a map up to Go 1.23", () => {
  const image = new Image(23);
  const bucket = (keys, overflow = 0, hash = 5) => {
    const all = slots(image, keys);
    const hashes = Buffer.from(all.map(({ used }) => (used ? hash : 0)));
    return Buffer.concat([hashes, ...all.map(({ key }) => key), ...all.map(({ value }) => value), words(overflow)]);
  };
  const array = (...buckets) => image.add(Buffer.concat(buckets));
  const read = (length, logOfBuckets, buckets, old = 0) =>
    entriesOf(image, 208, words(length, logOfBuckets << 8, buckets, old));

  it("is empty if it is nil", () => {
    expect(entriesOf(image, 208, 0)).toEqual({});
  });

  it("has the used slots of each bucket and of its overflow", () => {
    const buckets = array(bucket(["a", undefined, "bb"], array(bucket(["ccc"]))), bucket(["dddd"]));
    expect(read(4, 1, buckets)).toEqual({ a: 1, bb: 2, ccc: 3, dddd: 4 });
  });

  it("has what is not yet moved out of its old buckets, while it grows", () => {
    const old = array(bucket(["moved"], 0, 2), bucket(["bb"]));
    expect(read(2, 2, array(bucket(["a"]), bucket([]), bucket([]), bucket([])), old)).toEqual({ a: 1, bb: 2 });
  });

  it("is refused if its length does not fit its buckets", () => {
    expect(() => read(100, 0, array(bucket(["a"])))).toThrow("This is not a map.");
  });

  it("is read to an end even if an empty bucket is its own overflow", () => {
    const { start, used } = image.regions.heap;
    expect(read(1, 0, array(bucket([], start + used)))).toEqual({});
  });
});

describe("a map from Go 1.24", () => {
  const image = new Image(24);
  const group = (...keys) => {
    const all = slots(image, keys);
    const controls = Buffer.from(all.map(({ used }) => (used ? 0x7f : 0x80)));
    return Buffer.concat([controls, ...all.flatMap(({ key, value }) => [key, value])]);
  };
  const table = (...groups) => image.add(words(0, 0, image.add(Buffer.concat(groups)), groups.length - 1));
  const read = (length, storage, tables) => entriesOf(image, 200, words(length, SEED, storage, tables));

  it("is one group while it is small", () => {
    expect(read(2, image.add(group("a", undefined, "bb")), 0)).toEqual({ a: 1, bb: 2 });
  });

  it("is then a directory, in which a table may stand twice", () => {
    const [first, second] = [table(group("a"), group("bb")), table(group("ccc"))];
    expect(read(3, image.add(words(first, first, second)), 3)).toEqual({ a: 1, bb: 2, ccc: 3 });
  });

  it("is refused if its directory is absurdly long", () => {
    expect(() => read(1, image.add(group("a")), 1e6)).toThrow("This is not a map.");
  });
});

it("finds a map that nothing points to, by its length, its seed and its storage", () => {
  const image = new Image(24);
  const storage = image.add(words(0));
  const header = (...fields) => image.add(words(...fields, 0, 0, 0));
  const wanted = header(7, SEED, storage);
  for (const other of [
    [8, SEED, storage],
    [7, 0, storage],
    [7, SEED, 0],
  ])
    header(...other);
  expect([...likelyMaps(image.runtime(), new Set([7]))]).toEqual([wanted]);
});
