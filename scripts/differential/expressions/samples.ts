/** Literal operands for each sort of argument, as HCL source. Most are valid, and a few are not. */

/** Quotes each text, with `${` and `%{` escaped. */
function quoted(...texts: string[]): string[] {
  return texts.map((text) => JSON.stringify(text).replaceAll(/([$%])\{/g, "$1$1{"));
}

function words(text: string): string[] {
  return text.trim().split(/\s+/);
}

const SCRIPT = Array.from(
  { length: 40 },
  (_, line) => `echo "step ${line * line}" >> /var/log/setup-${line % 7}.log\n`,
);
const PROSE =
  "a rather long sentence, which goes on and on until it is well  past eighty columns, and then some more of it";

/** The files that stand beside the configuration. */
export const FILES = new Map([
  ["files/a.txt", "hello\n"],
  ["files/b.json", '{"a": [1, 2]}'],
  ["files/deep/c.txt", "é\n"],
  ["files/greet.tftpl", "Hello, ${a}!\n"],
  ["files/list.tftpl", "%{ for key, item in b ~}\n${key}: ${upper(item)}\n%{ endfor ~}\n"],
  ["files/only.tftpl", "${a}"],
  ["files/broken.tftpl", "${a"],
  ["files/self.tftpl", '${templatefile("files/a.txt", {})}'],
]);

// prettier-ignore
export const SAMPLES = {
  string: quoted(
    ...words("a a b b c ab B 1 2 10 1.50 true false a,b,c - , é ß İ 👍🏽x a<b>&c /a/ o'neil_x-y 1e3 ${x}"),
    "", "", " ", "hello world", "  padded\t\n", "one\ntwo\n", "x\r\n\n", 'say "hi"\\', "\n lead\n\n", "e\u0301\u00a0", PROSE,
  ),
  longString: quoted(SCRIPT.join(""), PROSE.repeat(5), "a".repeat(700), SCRIPT.slice(0, 3).join(""), "", "abc"),
  number: words("0 0 1 1 1 2 2 3 4 7 10 -1 -2 -7 0.5 -1.5 0.1 2.675 255 1e3 1e21 1e-7 123456789.125 18446744073709551617"),
  small: words("0 0 1 1 1 2 2 3 4 8 -1 1.5"),
  base: words("2 8 10 10 16 16 36 62 1 63"),
  digits: quoted(...words("0 101 -17 +7 ff FF zZ 1_0 0x1f 99999999999999999999999 1.5"), ""),
  bool: words("true false"),
  key: quoted("a", "a", "b", "b", "c", "a b", "1"),
  format: quoted(
    ...words(`%s %s-%s x-%s ab%v %v %#v %q %d %5d %-5d| %05d %+d %x %#X %#o %b %t %f %.2f %8.3f %08.2f %+.0f %e %.3E %g %.3g %G
      %5s %-5s| %.2s %05s %[2]v%[1]v %[1]v%[1]v 100%%%v %z %.3d %10v %-8q| %.0d %[0]s %`),
    "% d", "plain",
  ),
  pattern: quoted(...words(String.raw`[a-z]+ (\w)(\w)? (?P<first>.)(?P<rest>.*) ^a \d+ a|b (?i)B x* [[:alpha:]] \pL \b (a)|(b)
    (?<n>a) (?P<n>a)(b) ( (?=a) (?s).+ (?m)$ .`), ""),
  search: quoted(...words(String.raw`a l , / // /a/ /[a-c]+/ /(\w)(\w)/ /(?P<x>l+)/ /x*/ /^/ /(/ /\s+/`), "", " "),
  replacement: quoted(...words("x - $1 $2$1 $1x ${1}x $x $$ $0$0 $& $ ${ $9"), ""),
  network: quoted(...words(`10.0.0.0/16 10.0.0.0/16 10.1.2.3/8 172.16.0.0/12 192.168.1.0/24 0.0.0.0/0 10.0.0.0/30 010.1.0.0/16
    255.255.255.0/24 fd00:fd12:3456:7890::/56 2001:db8::/32 ::/0 ::ffff:10.0.0.0/112 10.0.0.0 10.0.0.256/8 10.0.0.0/33`)),
  time: quoted(...words(`2024-02-29T13:04:05Z 2018-01-02T00:12:01-08:00 1999-12-31T23:59:59.75+05:30 0001-01-01T00:00:00Z
    2024-02-29T13:04:05+00:00 2023-02-29T00:00:00Z 2024-01-01 2024-01-01T1:00:00Z 2024-01-01t10:00:00z`)),
  duration: quoted(...words("1h -1h30m 720h 1.5h 10m 250ms .5s +3s 0 1d 5 1h. 9999999h"), ""),
  dateFormat: quoted("YYYY-MM-DD", "DD MMM YYYY hh:mm ZZZ", "EEEE, D MMMM YY", "EEE H:m:s AA aa", "HH'h'mm 'o''clock'", "M/h''Z",
    "ZZZZ ZZZZZ", "YYY", "x", "'open", ""),
  json: quoted(...words(String.raw`1 1.50e2 "a" "\u00e9\ud83d" true null [] {} [1,"a",null] {"a":{"b":[1]},"__proto__":2} {"a":1,"a":2}
    {"a":1,"a":"x"} 12345678901234567890123 [1,] {a:1} 01`), "", ' {"b" : 2 }\n', "1 2"),
  yaml: quoted("a: 1\nb: [x, yes, 1.5]\n", "- 010\n- 0o10\n- 0x1F\n- 1_000\n- ~\n- n\n- '1'\n- .5\n- 1e3", "a: &x {b: 1}\nc: *x\nd:\n  <<: *x\n  e: 2",
    "a: |\n  one\n  two\nb: >-\n  one\n  two", "2024-01-02", "t: 2024-1-2 3:04:05", "1: a\ntrue: b", "a: 1\na: 2", "a:\nb: !!str 1\nc: !!int 2", "---\n", "",
    "# nothing", "a: 1\n---\nb: 2", "a: [", "a: !Ref x", "? [a]\n: b", "a: *gone", "plain text", "a: b: c"),
  csv: quoted("a,b\n1,2\n3,4\n", "a,b\r\n1,\r\n", 'a\n"x,""y""\nz"', "a,b", "a\n\n1\n\n", " a, b\n 1, 2", "a,a\n1,2", "a,b\n1", 'a\nx"y', ""),
  base64: quoted(...words("SGVsbG8= w6k= SABpAA== YQ== YR== YQ /w== //5IAA== !!!!"), "SGVs\nbG8=", ""),
  encoding: quoted(...words("UTF-8 utf-8 UTF-16LE UTF-16LE UTF-16BE UTF-16 ISO-8859-1 latin1 US-ASCII windows-1252 nonsense")),
  namespace: quoted(...words(`dns url oid x500 743ac3c0-3bf7-4a5b-9e6c-59360447c757 urn:uuid:743AC3C0-3bf7-0a5b-0e6c-59360447c757
    743ac3c03bf74a5b9e6c59360447c757 DNS`)),
  path: quoted(...words("a/b.txt /a/b/ / . .. a//b/../c ./a ../../a a /.."), ""),
  absolutePath: quoted("/a/../b/", "/", "//a/./b"),
  file: quoted(...words("files/a.txt ./files/b.json files/deep/../deep/c.txt files/gone.txt files")),
  templateFile: quoted(...words("greet greet list list only only broken self gone").map((name) => `files/${name}.tftpl`)),
  template: quoted("Hi ${a}", "${a}", "%{ if a == b }same%{ else }other%{ endif }", "${upper(a)}", "plain", "${", '${file("files/a.txt")}'),
  folder: quoted("files", "./files/", "files/deep", "nowhere"),
  glob: quoted(...words("* ** *.txt **/*.txt deep/* ?.{txt,json} [a-b].* [^a].* ../files/a.* */c.txt")),
  tfvars: quoted('a = 1\nb = ["x", { c = true }]\n', "a = 1 + 2", "", "a = b", 'a = upper("x")', "a {\n}", "a ="),
  type: [...words(`string number bool any list(string) set(number) map(string) list(any) set(any) map(any) tuple([string,number])
    object({a=string}) object({a=optional(number),b=optional(string,"x")}) list(object({a=optional(any)})) map(list(string)) list(string,bool)`)],
} satisfies Record<string, string[]>;
