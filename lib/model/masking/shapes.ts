import { isVariable } from '../util/variables';
import { holdsEncodedText, holdsRandomText, TOKEN } from './credentials';
import { MASK, maskText } from './mask-text';

/** Returns a string as it may be shown. */
export type Masker = (text: string) => string;

// A variable may turn into any type, so the checks must still see that there was one.
const MASKED_VARIABLE = `\${${MASK}}`;
const BARE_VARIABLE = /^\$(?:\{[A-Za-z_][\w.]*\}|\([A-Za-z_][\w.-]*\))$/;
const VARIABLES = /\$\{[^{}]*\}|\{\{[^{}"`]*\}\}|#\{[\w.-]+\}#/g;

const MAX_NAME_LENGTH = 260;
const SHORT_WORD = /^[A-Za-z\d.-]{0,15}$/;
const NAME = /^[\p{L}\d_ .,:/@*+()|$-]*$/u;
const GUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const ARM_ID = /^\/(?:subscriptions|providers|tenants)\//i;
// A number, a time, a duration or a switch.
const QUANTITY = /^(?:(?:P|PT|-)?\d[\d:.+TZYMWDHShms%-]{0,34}|[Tt]rue|[Ff]alse)$/;
const URL_PARTS = /^([a-z][a-z\d+]*:\/\/)([\w.${}-]+(?::\d{1,5})?)(\/.*)?$/;
const CONNECTION_STRING = /=[^;=]*;[^;=]*=/;
const QUERY = /[./][^\s?./]*\?\S/;

/** For everything that is not known to be safe. */
export function hide(text: string): string {
  if (text === '' || BARE_VARIABLE.test(text)) return text;
  return isVariable(text) ? MASKED_VARIABLE : MASK;
}

function isName(text: string): boolean {
  return (
    text.length <= MAX_NAME_LENGTH &&
    NAME.test(text.replace(VARIABLES, '')) &&
    !holdsRandomText(text) &&
    maskText(text) === text
  );
}

export function maskName(text: string): string {
  return SHORT_WORD.test(text) || isName(text) ? text : hide(text);
}

export function maskNameOrNull(text: string | null): string | null {
  return text && maskName(text);
}

/** One that is malformed is shown as a name, since a finding will be about it. */
export function maskArmId(text: string): string {
  return ARM_ID.test(text) ? maskText(text) : maskName(text);
}

export function maskId(text: string): string {
  return GUID.test(text) || ARM_ID.test(text) ? maskText(text) : hide(text);
}

export function maskQuantity(text: string): string {
  return QUANTITY.test(text) ? text : hide(text);
}

/** Keeps the scheme and the host. Any other part may be what grants access. */
export function maskUrl(text: string): string {
  const [, scheme, host = '', rest = ''] = URL_PARTS.exec(text) ?? [];
  // Before an `@`, what looks like a host may be a user and the start of a password.
  if (!scheme || text.includes('@') || !isName(host)) return hide(text);
  return `${scheme}${host}${rest.length > 1 ? `/${hide(rest)}` : rest}`;
}

/** For an address that only names something, such as an issuer or a key in a vault. */
export function maskPublicUrl(text: string): string {
  return text.startsWith('https://') && !holdsRandomText(text) ? maskText(text) : maskName(text);
}

/** Azure shows tags to every reader. */
export function maskTag(text: string): string {
  if (SHORT_WORD.test(text) && !TOKEN.test(text)) return text;
  const isCredential =
    holdsEncodedText(text) || CONNECTION_STRING.test(text) || QUERY.test(text) || maskText(text) !== text;
  return isCredential || text.includes(MASK) ? hide(text) : text;
}
