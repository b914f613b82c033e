import * as z from 'zod';
import { parseRelease } from './release';

export const text = z.string();
export const textOrNull = text.nullable();

/** Releases are compared as versions, which throws on any other text. */
export const release = text.refine((name) => parseRelease(name) === name, { abort: true });

/** For a big file. zod would otherwise collect an issue for each item of a list, until its stack overflows. */
export const UNTIL_FIRST_ISSUE: z.core.ParseContextInternal<z.core.$ZodIssue> = { abortEarly: true };

export const groupKind = { group: text, kind: text };
export const releaseSpan = { from: release, until: release.nullable() };
