/** The releases whose real binaries the recordings hold whyplan to, oldest first. */
export const RECORDED_RELEASES: readonly string[] = [
  "0.11.14",
  "0.12.31",
  "0.13.7",
  "1.3.9",
  "1.5.7",
  "1.15.5",
  "tofu-1.9.1",
  "tofu-1.11.5",
];
