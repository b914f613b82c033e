import { z } from 'zod';
import { parseRelease } from './release';

export const text = z.string();
export const textOrNull = text.nullable();

/** Releases are compared as versions, which throws on any other text. */
export const release = text.refine((name) => parseRelease(name) === name);

export const groupKind = { group: text, kind: text };
export const releaseSpan = { from: release, until: release.nullable() };
