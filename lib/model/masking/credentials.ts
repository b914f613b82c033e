// These only take away from what its place would let be shown. Nothing is shown for passing them.

const SECRET_ANYWHERE = /password|passwd|passphrase|secret|token|credential|connectionstring|connstr/;
const SECRET_LAST_WORD =
  /(keys?|pwd|pass|psk)$|^(pw|sas|pat|pin|sig|signature|auth|authorization|cert|certificate|pfx|pem|dsn|salt)$/;
// `secretName` and `tokenEndpoint` point at a secret without being one.
const POINTER =
  /^(names?|ref|reference|id|uri|url|endpoint|version|type|from|provider|enabled|policy|days|seconds|minutes|hours)$/;

export function isSecretKey(key: string): boolean {
  const words =
    key
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .match(/[a-z]+/g) ?? [];
  const last = words.at(-1) ?? '';
  return !POINTER.test(last) && (SECRET_LAST_WORD.test(last) || SECRET_ANYWHERE.test(words.join('')));
}

/** How a private key begins, a JWT, and the tokens of GitHub, npm, GitLab, Slack, Stripe, AWS, Google, Vault and Entra ID. */
export const TOKEN =
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY|\b(?:Bearer\s|eyJ[\w-]{8}|(?:ghp|github_pat)_\w|gh[ousr]_[A-Za-z\d]{20}|npm_\w{30}|glpat-[\w-]{20}|xox[abprs]-\d|[sr]k_(?:live|test)_|A[KS]IA[A-Z\d]{16}|AIza[\w-]{30}|hvs\.\w{20})|[\w~.-]{3}\dQ~[\w~.-]{30}/;

const LONG_RUN = /[A-Za-z\d]{16,}/g;
const SYLLABLE = /[A-Z]?[a-z]+|[A-Z]+|\d+/g;
const PADDED_BASE64 = /[A-Za-z\d+/]{14}==?(?![\w"'])/;
// Random text changes between capitals, small letters and digits about every second character.
const RANDOM_SYLLABLE_LENGTH = 3;
const KEY_LENGTH = 32;

function isChoppy(run: string): boolean {
  return run.length < RANDOM_SYLLABLE_LENGTH * (run.match(SYLLABLE)?.length ?? 0);
}

/** A generated name is random too, but in one case. */
export function holdsRandomText(text: string): boolean {
  return (
    text.match(LONG_RUN)?.some((run) => /[a-z]/.test(run) && /[A-Z]/.test(run) && isChoppy(run)) ?? false
  );
}

/** Random text in any case, such as hex; or base64. */
export function holdsEncodedText(text: string): boolean {
  return (
    PADDED_BASE64.test(text) ||
    (text.match(LONG_RUN)?.some((run) => run.length >= KEY_LENGTH || isChoppy(run)) ?? false)
  );
}
