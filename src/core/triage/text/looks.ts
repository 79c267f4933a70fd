/** Lines that no configuration has at its left margin, or at all. */
const SIGNS_OF_A_REPORT = [
  /^ {0,3}(?:>\s*)*(?:```|~~~)/m,
  /^(?:\S+ |> )?(?:Terraform|OpenTofu) v\d+\.\d+/m,
  /(?:Terraform|OpenTofu) will perform the following actions|^Previewing update|Plan: \d+ to /m,
  /^[ \t│>]*Error: \S|^[ \t]*\* [\w.-]+: .+: /m,
  /^[^\n"]{0,60}# \S+ (?:will be|must be) \w+/m,
  /^[ \t]*(?:[-+~]|-\/\+) (?:resource "|[a-z]\w*\.[\w.[\]-]+$)/m,
  /^(?:import .*pulumi|from pulumi|\{\s*"(?:version|format_version)":)/m,
];

const BLOCK = /^[ \t]*(?:resource|data|variable|module|output|locals|provider|terraform)\b[^\n=]*\{/m;
const SENTENCE = /^(?:[A-Z][\w']*[,:]? )(?:[^\s={}]+ ){3,}[^\n={}]*$/m;
/** One that does not end is caught in a group, to be kept, so that its text is not searched again from each opening in it. */
const HEREDOC_OR_COMMENT =
  /<<-?(\w+)\n(?:[^]{0,20000}?^[ \t]*\1$|([^]{0,20000}))|(?<!\S)\/\*(?:[^]{0,20000}?\*\/|([^]{0,20000}))/gm;

/** Whether pasted text is a report to be read, as opposed to configuration, even half-typed, to be left as it is. */
export function looksLikeReport(text: string): boolean {
  const code = text
    .replaceAll("\r", "")
    .replaceAll(HEREDOC_OR_COMMENT, "$2$3")
    .replaceAll(/^[ \t]+/gm, (indent) => indent.slice(0, 8))
    .replaceAll(/\n\s*\n/g, "\n");
  return (
    SIGNS_OF_A_REPORT.some((sign) => sign.test(code)) ||
    (BLOCK.test(code) && (SENTENCE.test(code) || /^resource [“”]/m.test(code)))
  );
}
