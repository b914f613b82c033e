export const PATHS = {
  signIn: '/auth/sign-in',
  callback: '/auth/callback',
  signOut: '/auth/sign-out',
  signedOut: '/auth/signed-out',
} as const;

/** It has to fit in a cookie, beside others. */
const MAX_RETURN_LENGTH = 1500;

/** A path and query to put after the public URL, outside sign-in; `/` for anything else. */
export function returnPath(wanted: string | null, publicUrl: string): string {
  const { origin } = new URL(publicUrl);
  if (!wanted?.startsWith('/') || !URL.canParse(wanted, origin)) return '/';
  const url = new URL(wanted, origin);
  if (url.origin !== origin || /^\/(\/|auth\/)/.test(url.pathname)) return '/';
  return [url.pathname + url.search, url.pathname].find(({ length }) => length <= MAX_RETURN_LENGTH) ?? '/';
}

export function signInUrl(publicUrl: string, returnTo = '/'): string {
  return `${publicUrl}${PATHS.signIn}?return=${encodeURIComponent(returnTo)}`;
}
