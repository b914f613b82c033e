import { AuthorizationResponseError } from 'openid-client';
import { asObject, asText } from '../../../model/util/json';
import { errorCode } from '../../../model/util/user-error';
import type { Page } from '../responses';

const ASK = 'Tell whoever runs this dashboard.';
const REFUSED = { status: 403, title: 'You cannot be signed in' };

export const FAILURES = {
  'provider-unavailable': {
    status: 503,
    title: 'Sign-in is unavailable',
    text: 'The identity provider cannot be reached, or does not answer as it should. Try again in a moment.',
  },
  'unknown-attempt': {
    status: 400,
    title: 'This sign-in has expired',
    text: 'It took too long, was already used, or began in another browser. Signing in needs cookies.',
  },
  'provider-refused': { ...REFUSED, text: 'The identity provider refused the sign-in, or it was cancelled.' },
  'exchange-failed': {
    status: 400,
    title: 'Sign-in did not finish',
    text: `The identity provider did not confirm who you are. Does it happen again? ${ASK}`,
  },
  'no-user-claim': { ...REFUSED, text: `Your token lacks the claim that --oidc-user-claim names. ${ASK}` },
  'email-unverified': { ...REFUSED, text: 'The identity provider has not verified your email address.' },
  'bad-groups-claim': { ...REFUSED, text: `The groups in your token are not a list of names. ${ASK}` },
  'unusable-name': { ...REFUSED, text: 'Your user name is reserved by Kubernetes, or cannot be printed.' },
  'too-many-groups': {
    ...REFUSED,
    title: 'You are in too many groups',
    text: 'A sign-in holds about 200 groups. Ask whoever runs this dashboard to have the identity provider send only those that the cluster uses.',
  },
} satisfies Record<string, Page>;

export type Failure = keyof typeof FAILURES;

/** Codes only: messages and descriptions can quote a token, a code or a secret. */
export function causeOf(error: unknown): string {
  const { cause, error: oauthCode, error_description: description } = asObject(error);
  const claim = asText(asObject(asObject(cause).cause).claim);
  return [
    asText(oauthCode)?.match(/^[a-z_]{1,40}$/)?.[0] ?? errorCode(cause) ?? errorCode(error) ?? 'unknown',
    asText(description)?.match(/^AADSTS\d{1,10}\b/)?.[0],
    claim && `claim ${claim}`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** What an error in redeeming a code means to the viewer. */
export function failureOf(error: unknown): Failure {
  if (error instanceof AuthorizationResponseError) return 'provider-refused';
  const isCutOff = error instanceof TypeError && errorCode(error.cause) !== null;
  const { status } = asObject(asObject(error).cause);
  const isDown = isCutOff || errorCode(error) === 'OAUTH_TIMEOUT' || Number(status) >= 500;
  return isDown ? 'provider-unavailable' : 'exchange-failed';
}
