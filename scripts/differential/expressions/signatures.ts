import type { SAMPLES } from "./samples.ts";

export type Shape = "strings" | "numbers" | "bools" | "sequence" | "record" | "groups" | "variables" | "any";
export type Sort = keyof typeof SAMPLES | Shape;

export interface Signature {
  readonly name: string;
  readonly gives: Sort;
  /** One that ends in `*` stands for up to two arguments, and one that ends in `?` for up to one. */
  readonly takes: readonly string[];
}

/** What to pass to each function so that most calls succeed: `names: arguments -> result`. */
const TABLE = `
  abs ceil floor signum: number -> number
  log pow: number number -> number
  min max: number number* -> number
  sum: numbers -> number
  parseint: digits base -> number
  length: any -> number
  index: strings string -> number
  timecmp: time time -> number
  tonumber: any -> number
  chomp lower upper title strrev trimspace urlencode base64encode: string -> string
  md5 sha1 sha256 sha512 base64sha256 base64sha512: string -> string
  base64gzip: longString -> string
  trim trimprefix trimsuffix: string string -> string
  indent: small string -> string
  substr: string small small -> string
  join: string strings strings? -> string
  replace: string search replacement -> string
  format: format any any? -> string
  format: format number -> string
  format: format string -> string
  base64decode: base64 -> string
  textencodebase64: string encoding -> string
  textdecodebase64: base64 encoding -> string
  jsonencode yamlencode tostring provider::terraform::encode_expr: any -> string
  provider::terraform::encode_tfvars: record -> string
  cidrhost: network number -> string
  cidrnetmask: network -> string
  cidrsubnet: network small small -> string
  formatdate: dateFormat time -> string
  timeadd: time duration -> string
  timestamp uuid: -> string
  bcrypt: string small? -> string
  uuidv5: namespace string -> string
  rsadecrypt: base64 string -> string
  basename dirname pathexpand: path -> string
  abspath: absolutePath -> string
  file filebase64 filemd5 filesha1 filesha256 filesha512 filebase64sha256 filebase64sha512: file -> string
  templatefile: templateFile variables -> string
  templatestring: template variables -> string
  core::upper: string -> string
  startswith endswith strcontains: string string -> bool
  alltrue anytrue: bools -> bool
  contains: strings string -> bool
  contains: sequence any -> bool
  fileexists: file -> bool
  can issensitive tobool: any -> bool
  split: string string -> strings
  compact sort distinct: strings -> strings
  formatlist: format strings any? -> strings
  keys: record -> strings
  cidrsubnets: network small small* -> strings
  fileset: folder glob -> strings
  setunion setintersection setsubtract concat coalescelist: strings strings -> strings
  range: small small* -> numbers
  distinct flatten reverse tolist toset: sequence -> sequence
  concat coalescelist setunion setintersection: sequence sequence* -> sequence
  setproduct: sequence sequence sequence? -> sequence
  setsubtract: sequence sequence -> sequence
  chunklist: sequence small -> sequence
  slice: sequence small small -> sequence
  matchkeys: sequence strings strings -> sequence
  values: record -> sequence
  list: any* -> sequence
  regexall: pattern string -> sequence
  csvdecode: csv -> sequence
  merge: record record* -> record
  tomap: record -> record
  zipmap: strings sequence -> record
  transpose: groups -> record
  map: key any key? any? -> record
  provider::terraform::decode_tfvars: tfvars -> record
  element: sequence small -> any
  lookup: record key any? -> any
  one: sequence -> any
  coalesce try: any any* -> any
  coalesce: string string* -> string
  sensitive nonsensitive ephemeralasnull: any -> any
  convert: any type -> any
  regex: pattern string -> any
  jsondecode: json -> any
  yamldecode: yaml -> any
`;

export const SIGNATURES: readonly Signature[] = [...TABLE.matchAll(/^ +(.+?): (.*)-> (\w+)$/gm)].flatMap(
  ([, names = "", takes = "", gives]) =>
    names.split(" ").map((name) => ({ name, gives: gives as Sort, takes: takes.split(" ").filter(Boolean) })),
);
