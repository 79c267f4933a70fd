export const LANGUAGE = {};
