export const LAYOUT = {};
