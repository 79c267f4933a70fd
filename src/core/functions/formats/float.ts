import { formatGeneral, plainNotation, roundedDecimal, type Num } from "../../values/index.ts";

/** Go's `%e`, `%f` or `%g` of a finite number that is not negative. */
export function floatDigits(letter: string, size: Num, precision: number | undefined): string {
  if (letter === "g") return size === 0 ? "0" : formatGeneral(size, precision === 0 ? 1 : precision);
  const places = precision ?? 6;
  if (letter === "f") return withPlaces(plainNotation(roundedDecimal(size, { places })), places);
  const { digits, point } = roundedDecimal(size, { significant: places + 1 });
  const power = size === 0 ? 0 : point - 1;
  const scale = (power < 0 ? "-" : "+") + String(Math.abs(power)).padStart(2, "0");
  return `${withPlaces(plainNotation({ digits, point: 1 }), places)}e${scale}`;
}

function withPlaces(text: string, places: number): string {
  const [whole, fraction = ""] = text.split(".");
  return places === 0 ? text : `${whole}.${fraction.padEnd(places, "0")}`;
}
