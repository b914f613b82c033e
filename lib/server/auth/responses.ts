import { markup } from '../../output/markup';

export interface Page {
  status: number;
  title: string;
  text: string;
  /** A code to quote to whoever runs the dashboard. */
  reason?: string;
  /** Not a form: `form-action 'self'` would stop its redirect to the provider. */
  link?: { label: string; href: string };
}

function headersOf(fields: Record<string, string>, cookies: string[]): Headers {
  const headers = new Headers({ 'Cache-Control': 'no-store', ...fields });
  for (const cookie of cookies) headers.append('Set-Cookie', cookie);
  return headers;
}

export function redirect(location: string, cookies: string[] = []): Response {
  return new Response(null, { status: 303, headers: headersOf({ Location: location }, cookies) });
}

/** `base` is the path under which the dashboard is served. */
export function page(
  base: string,
  { status, title, text, reason, link }: Page,
  cookies: string[] = [],
): Response {
  const { source } = markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} &middot; aso-ready</title>
<link rel="icon" href="${base}/icon.svg">
<link rel="stylesheet" href="${base}/auth/style.css">
</head>
<body>
<main>
<header>aso-ready</header>
<h1>${title}</h1>
<p>${text}</p>
${reason && markup`<p>Reason: <code>${reason}</code></p>`}
${link && markup`<a href="${link.href}">${link.label}</a>`}
</main>
</body>
</html>
`;
  // The callback's address holds a code, which no Referer should carry on.
  const fields = { 'Content-Type': 'text/html; charset=utf-8', 'Referrer-Policy': 'no-referrer' };
  return new Response(source, { status, headers: headersOf(fields, cookies) });
}

export function notFound(base: string): Response {
  return page(base, {
    status: 404,
    title: 'Not found',
    text: 'There is no such page.',
    link: linkHome(base),
  });
}

export function linkHome(base: string): Page['link'] {
  return { label: 'Open the dashboard', href: `${base}/` };
}
