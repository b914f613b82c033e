// These only take away from what its place would let be shown. Nothing is shown for passing them.

const SECRET_ANYWHERE =
  /password|passwd|passphrase|secret|token|credential|connectionstring|connstr|(private|access|account|api|shared|master)key/;
const SECRET_WORD =
  /(keys?|pwd?|pass|psk)$|^pwd|^(sas|pat|pin|sig|signature|auth|authorization|cert|certificate|pfx|pem|dsn|salt)$/;
// Payloads, and URLs that grant access, carry secrets under a name that does not say so.
const PAYLOAD =
  /((custom|user|serialized|script)data|(protected|app)settings|appsettingsoverrides|environmentvariables|substitute|propertybag|command(line|toexecute)?|scriptarguments|(header|secure)value|matchvalues|requestbody|serviceuri|webhook(payload|properties)|(webhook|callback|endpoint|trigger)ur[il])$|^(value|args|script|content|headers)$/;
// `secretName` and `tokenEndpoint` point at a secret without being one.
const POINTER =
  /^(names?|ref|reference|id|uri|url|endpoint|version|type|from|provider|enabled|policy|days|seconds|minutes|hours)$/;

function wordsOf(key: string): string[] {
  const spaced = key.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();
  return spaced.match(/[a-z]+/g) ?? [];
}

/** For what may be no key at all, such as the start of `cert-manager:leaderelection`: a short word counts only at the end. */
export function isSecretName(name: string): boolean {
  const words = wordsOf(name);
  const [last = '', joined] = [words.at(-1), words.join('')];
  if (PAYLOAD.test(joined)) return true;
  return !POINTER.test(last) && (SECRET_WORD.test(last) || SECRET_ANYWHERE.test(joined));
}

/** A secret-like word counts anywhere in a key, as in `db_pass_prod`. */
export function isSecretKey(key: string): boolean {
  if (isSecretName(key)) return true;
  const words = wordsOf(key.replace(/key[ _-]?vault/gi, ' vault').replace(/([A-Z])([A-Z][a-z])/g, '$1 $2'));
  return !POINTER.test(words.at(-1) ?? '') && words.some((word) => SECRET_WORD.test(word));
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
