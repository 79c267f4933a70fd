export const PLANNING = {};
