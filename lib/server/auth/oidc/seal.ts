import { createSecretKey, hkdfSync } from 'node:crypto';
import { EncryptJWT, jwtDecrypt, type JWTPayload } from 'jose';
import type { ZodType } from 'zod';
import type { OidcSettings } from '../settings';

interface Seal<Content> {
  close: (content: Content, seconds: number) => Promise<string>;
  /** Null unless it is ours, unaltered and unexpired. */
  open: (sealed: string) => Promise<(Content & { expiresAt: number }) | null>;
}

/** Decoders ignore spare bits and padding, which would give one cookie several spellings. */
function isCanonical(part: string): boolean {
  return Buffer.from(part, 'base64url').toString('base64url') === part;
}

/** Each purpose has its own key, bound to every setting that gives a name its meaning. */
export function createSeal<Content extends JWTPayload>(
  purpose: string,
  schema: ZodType<Content>,
  { cookieKey, publicUrl, issuer, clientId, userClaim, groupsClaim }: OidcSettings,
): Seal<Content> {
  const binding = JSON.stringify([publicUrl, issuer, clientId, userClaim, groupsClaim]);
  const key = createSecretKey(Buffer.from(hkdfSync('sha256', cookieKey, binding, purpose, 32)));

  return {
    close: (content, seconds) =>
      new EncryptJWT(content)
        .setProtectedHeader({ alg: 'dir', enc: 'A256GCM', zip: 'DEF' })
        .setExpirationTime(`${seconds}s`)
        .encrypt(key),
    async open(sealed) {
      if (!sealed.split('.').every(isCanonical)) return null;
      try {
        const { payload } = await jwtDecrypt(sealed, key, {
          keyManagementAlgorithms: ['dir'],
          contentEncryptionAlgorithms: ['A256GCM'],
          requiredClaims: ['exp'],
          // Only what we sealed ourselves is ever inflated.
          maxDecompressedLength: Infinity,
        });
        return { ...schema.parse(payload), expiresAt: Number(payload.exp) * 1000 };
      } catch {
        return null;
      }
    },
  };
}
