import { X509Certificate } from 'node:crypto';
import type { RequestOptions } from 'node:https';
import { asObject, asText, parseJson } from '../../model/util/json';

const JWT_PAYLOAD = /^Bearer [\w-]+\.([\w-]+)\.[\w-]+\s*$/;
const NAMING_CLAIMS = ['upn', 'preferred_username', 'sub'];

function certificateSubject({ cert }: RequestOptions): string | null {
  if (!cert || Array.isArray(cert)) return null;
  try {
    return /^CN=(.+)$/m.exec(new X509Certificate(cert).subject)?.[1] ?? null;
  } catch {
    return null;
  }
}

function tokenSubject(authorization: unknown): string | null {
  const payload = JWT_PAYLOAD.exec(asText(authorization) ?? '')?.[1] ?? '';
  const claims = asObject(parseJson(Buffer.from(payload, 'base64url').toString()));
  return NAMING_CLAIMS.map((claim) => asText(claims[claim])).find(Boolean) ?? null;
}

/** Whom a request speaks for, in the order in which the API server decides. Asking the server would take a POST. */
export function subjectOf(options: RequestOptions): string | null {
  const headers = asObject(options.headers);
  return (
    asText(headers['Impersonate-User']) ?? certificateSubject(options) ?? tokenSubject(headers.Authorization)
  );
}
