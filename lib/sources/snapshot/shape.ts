import { z } from 'zod';
import { parseRelease } from '../../model/release';

/**
 * A schema for each field of a type, the optional ones too. A field that is added to the type fails to compile
 * until the format says how it is stored, and what it is in the files that lack it.
 */
export type ShapeOf<Type> = { [Key in keyof Required<Type>]: z.ZodType<Type[Key]> };

export const text = z.string();
export const textOrNull = text.nullable();

/** Releases are compared as versions, which throws on any other text. */
export const release = text.refine((name) => parseRelease(name) === name);

export const groupKind = { group: text, kind: text };
