import * as z from 'zod';
import { describeCondition, parseCondition } from '../../engine/inventory/query';
import { parseRelease } from '../../model/release';
import { UserError } from '../../model/util/user-error';
import { LEVELS } from '../../view/filters';
import { joinWhere, splitWhere } from '../../view/state';

export const MAX_PAGE_SIZE = 500;
const DEFAULT_PAGE_SIZE = 100;
const MAX_TEXT_LENGTH = 1000;

export const text = z.string().max(MAX_TEXT_LENGTH, `use at most ${MAX_TEXT_LENGTH} characters`).optional();

/** `2.18` is v2.18.0 here too. */
export const release = text.transform((given) => given && (parseRelease(given) ?? given));

export function oneOf<const Values extends readonly string[]>(
  values: Values,
): z.ZodEnum<{ [Value in Values[number]]: Value }> {
  return z.enum(values, { error: `use ${values.slice(0, -1).join(', ')} or ${values.at(-1)}` });
}

export const flag = oneOf(['true', 'false'])
  .optional()
  .transform((value) => value === 'true');

export function wholeNumber(least: number, most: number): z.ZodType<number, string> {
  const error = `use a whole number from ${least} to ${most}`;
  return z
    .string()
    .regex(/^\d+$/, error)
    .transform(Number)
    .pipe(z.number(error).min(least, error).max(most, error));
}

/** Read as the command reads its flag, and refused in the same words. */
export function parsed<Value>(
  parse: (given: string) => Value,
): z.ZodType<Value | undefined, string | undefined> {
  return text.transform((given, context) => {
    try {
      return given === undefined ? undefined : parse(given);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      context.addIssue(error.message);
      return z.NEVER;
    }
  });
}

/** Every route takes these. */
export const scope = { target: text, source: text };

export const paging = {
  offset: wholeNumber(0, 1e9).default(0),
  limit: wholeNumber(1, MAX_PAGE_SIZE).default(DEFAULT_PAGE_SIZE),
};

export const filters = {
  q: text,
  severity: oneOf([...LEVELS, 'none']).optional(),
  health: oneOf(['ready', 'unready']).optional(),
  namespace: text,
  kind: text,
  rule: text,
  producer: text,
  release,
  path: text,
  version: text,
  team: text,
  where: parsed((given) => joinWhere(splitWhere(given).map(parseCondition).map(describeCondition))),
};
