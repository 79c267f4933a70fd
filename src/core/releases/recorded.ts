/** The releases whose real binaries the recordings hold whyplan to, oldest first. */
export const RECORDED_RELEASES: readonly string[] = [
  "0.11.14",
  "0.12.31",
  "0.13.7",
  "1.3.9",
  "1.5.7",
  "1.7.5",
  "1.8.5",
  "1.9.8",
  "1.10.3",
  "1.11.2",
  "1.13.5",
  "1.14.9",
  "1.15.5",
  "tofu-1.9.1",
  "tofu-1.11.5",
];
