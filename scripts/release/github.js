// For the jobs that may write. They install nothing, so that no package's code runs beside their token.

export function variable(name) {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set`);
  return value;
}

/** `route` is below this repository's own, or a whole address that GitHub gave. Bytes are sent as they are. */
export async function github(method, route, body) {
  const base = `${variable('GITHUB_API_URL')}/repos/${variable('GITHUB_REPOSITORY')}/`;
  const isFile = Buffer.isBuffer(body);
  const response = await fetch(new URL(route, base), {
    method,
    headers: {
      accept: 'application/vnd.github+json',
      authorization: `Bearer ${variable('GITHUB_TOKEN')}`,
      'content-type': isFile ? 'application/octet-stream' : 'application/json',
    },
    body: isFile ? body : JSON.stringify(body),
  });
  const text = await response.text();
  if (!response.ok) throw new Error(`GitHub answered ${response.status} to ${method} ${route}: ${text}`);
  return text && JSON.parse(text);
}
