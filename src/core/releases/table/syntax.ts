export const SYNTAX = {};
