/** The course's chapters, in teaching order. A lesson names its chapter by the key. */
export const CHAPTERS = {
  language: "The language",
  changes: "Why a plan changes things",
  errors: "Reading an error",
  repetition: "count and for_each",
  silent: "Mistakes that give no error",
  unknowns: "Unknown and sensitive values",
  sets: "Sets and order",
  unsettled: "Plans that never settle",
  old: "Older Terraform",
} as const;

export type Chapter = keyof typeof CHAPTERS;
