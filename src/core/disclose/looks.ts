import { baseName, remembering } from "../base/index.ts";

// What can be told from a name or a value alone. It is used only where no mark or schema says more.

const SECRET_ENDING = new RegExp(
  `(?:${[
    "pass_?(?:word|wd|phrase|code)s?|(?:^|_)(?:pass|pwd?|pat|psk|pin|salt|pepper|sas|dsn|auth|creds?|sig|plaintext)",
    "secrets?(?:_(?:string|value|data|binary|text))?|token|credentials?|authorization|cookie|encryptionsalt",
    "(?:api|app|access|account|auth|admin|client|consumer|encryption|integration|licen[cs]e|master|private|root)_?keys?",
    "(?:routing|secret|service|session|shared|signing|storage|subscription|write)_?key|secret_key_base",
    "conn(?:ection)?_?str(?:ing)?s?|webhook(?:_url)?|kube_?config|key_material",
  ].join("|")})(?:_(?:wo|pem|b64|base64|hash|json|raw|old|new|prod|dev|staging|value|data))?_?\\d*$`,
);
/** These end like a secret, and name one or switch one on. */
const ABOUT_A_SECRET =
  /^(?:(?:creation|idempotency|client|next|page|continuation)_token|kms_\w*key|\w*pull_secrets?|existing_secret|password_data)$|(?:^|_)(?:has|is|use|enable|enabled|require|create|generate|manage|allow|skip|get)_/;

const OTHER_KEY =
  /(?:public|pub|ssh|kms|hash|range|sort|partition|primary|foreign|s3|object|bucket|state|tag|label|cache|route|topology)[_-]key$/;

/** Takes `dbPassword`, `DB-PASSWORD` and `db.password` alike. */
export const isSecretName: (name: string) => boolean = remembering((name) => {
  const words = name
    .slice(-80)
    .replaceAll(/(?<=[a-z\d])(?=[A-Z])|[-.:/ ]/g, "_")
    .toLowerCase();
  const isEnvironmentKey = /^[A-Z\d_]+_KEY$/.test(name) && !OTHER_KEY.test(words);
  return (SECRET_ENDING.test(words) || isEnvironmentKey) && !ABOUT_A_SECRET.test(words);
});

/** Such as `.env`, `credentials` and `db-password.txt`. */
export function isSecretFile(path: string): boolean {
  const name = baseName(path);
  return (
    /^\.(?:env(?:\.\w+)?|netrc|pgpass)$|\.(?:env|key)$/.test(name) ||
    isSecretName(name.replace(/\.(?:txt|json|ya?ml|ini)$/, ""))
  );
}

/** Such as `stripe_key`. Many keys are no secret, so the value has to look like one too. */
export function isKeyName(name: string): boolean {
  return /(?:[_-]key|[a-z]Key)$/.test(name) && !OTHER_KEY.test(name.replace(/Key$/, "_key").toLowerCase());
}

/** It has the marks of a password that a person or a generator made up to satisfy a policy. */
export function looksLikePassword(text: string): boolean {
  return (
    /[!#$%&*@^]/.test(text) &&
    /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)[^\s"'\\/:()[\]{}|,;]{8,64}$/.test(text) &&
    !/^[\w.-]+=.|@[\w.-]+$|%[\dA-F]{2}|^[$^#]|\*$|%[sdv]/.test(text.replace(/@\w+$/, ""))
  );
}

/** It was generated, or made up to be hard to guess: `Zx81kQ`, unlike `eu-west-1` or `db.t3.micro`. */
export function looksRandom(text: string): boolean {
  const isMixed = (word: string): boolean =>
    (/\d/.test(word) && /[a-z]/i.test(word) && !/^\d+[a-z]?(?:xl|large|xlarge)$/.test(word)) ||
    (word.match(/[a-z][A-Z]/g)?.length ?? 0) * 5 > word.length + 4;
  return (
    (text.match(/[a-z\d]{6,}/gi) ?? []).some(isMixed) ||
    (/^[^\s"'{}[\]]{8,}$/.test(text) &&
      /[A-Z]/.test(text) &&
      /[a-z]/.test(text) &&
      /\d/.test(text) &&
      !text.includes("/"))
  );
}

/** Under a secret's name, these only say where the secret is, or that there is none. */
const NO_SECRET =
  /^(?:true|false|null|none|yes|no|on|off|string|required|optional|(?:en|dis)abled|x+|<[^<>]*>|\([\w ]+\)|\[?redacted\]?|arn:aws\S+|alias\/\S+|projects\/\S+\/secrets\/\S+|\$\{?\w+\}?|\$\(.*\)|%\w+%|\{\{.*\}\}|%[sv]|(?:~|\.{1,2})\/\S+)$/i;

export function mayBeSecret(value: string): boolean {
  return /[\p{L}\p{N}]/u.test(value) && !NO_SECRET.test(value.trim());
}

/** For one of several things under a secret's name, among which are also settings and the names of other things. */
export function mayBePartOfSecret(value: string): boolean {
  return (
    mayBeSecret(value) &&
    (looksRandom(value) || (value.length >= 8 && !isCommonWord(value) && !/^[A-Z_]+$|^\/|^https?:/.test(value)))
  );
}

/** Under a secret's name, a key like these says which secret it is, or how it is used. */
export function describesSecret(name: string): boolean {
  return /(?:^|_)(?:id|arn|name|type|path|from|status|version|mode|region|description|source|format|policy|tags)s?$/.test(
    name.replaceAll(/(?<=[a-z])(?=[A-Z])/g, "_").toLowerCase(),
  );
}

const COMMON_WORDS = new Set(
  `admin administrator root user username test testing guest default example sample password passwd secret secrets token
   changeme postgres postgresql mysql mariadb oracle redis mongo mongodb rabbitmq elastic ubuntu docker terraform
   localhost prod production stage staging development main master public private true false null none name value type
   string number data local module output input count source version description sensitive resource variable provider
   database server host hostname port engine dbname endpoint region zone email login account project cert certificate http https enabled disabled`.split(
    /\s+/,
  ),
);

/** Such a word stands all over a configuration. To replace it everywhere would break that, and give the word away. */
export function isCommonWord(text: string): boolean {
  return COMMON_WORDS.has(text.toLowerCase());
}

export function isInComment(text: string, at: number): boolean {
  const line = text
    .slice(Math.max(0, at - 400), at)
    .split("\n")
    .at(-1)!;
  return /(?:^|\s)(?:#|\/\/|\/\*)|^\s*\* /.test(line);
}
