import * as z from 'zod';
import type { Resource } from '../../model/resource';
import { groupKind, text } from '../../model/shapes';
import { OPERATOR_NAME } from './keys';

const line = z.number();
const fieldPath = z.array(z.union([text, z.number()]));

/** A key that has to exist, or the render fails. */
const keyRead = z.object({
  line,
  /** From the template's data. Null under a value that could not be followed. */
  path: z.array(text).nullable(),
  /** The term that it starts from, such as `$config`; empty for the dot. */
  base: text,
  fields: z.array(text),
  /** How many leading keys of the path a guard has tested. */
  guarded: z.number(),
  /** Whether every render reaches it, straight from the data. */
  isSure: z.boolean(),
  /** False for `index` with several keys, which fails without missingkey=error too. */
  needsStrictMode: z.boolean(),
});

/** An API version of ASO's that is written out, and its kind where that is too. */
const apiUse = z.object({
  at: fieldPath,
  line: line.nullable(),
  group: text,
  version: text,
  kind: text.nullable(),
});

/** What is kept of a Go template, whose text may hold secrets. Lines count from its own first. */
const body = z.object({
  at: fieldPath,
  failure: z.object({ cause: text, line }).nullable(),
  reads: z.array(keyRead),
  orphanLine: line.nullable(),
  computedApiLine: line.nullable(),
});

/** `keys` are digests of the paths inside the value; null where the value cannot be seen. */
const parameter = z.object({ name: text, keys: z.array(text).nullable() });

const rendered = z.object({ ...groupKind, namespace: text.nullable(), name: text });

const template = z.object({
  type: z.literal('template'),
  parameters: z.array(parameter.extend({ isRequired: z.boolean() })),
  bodies: z.array(body),
  apiUses: z.array(apiUse),
  hasChart: z.boolean(),
  chart: z.object({ address: text, name: text }).optional(),
});

const instance = z.object({
  type: z.literal('instance'),
  template: z.object({ namespace: text.nullable(), name: text }),
  parameters: z.array(parameter),
  apiUses: z.array(apiUse),
  rendered: z.array(rendered),
});

/** An entry of an instance's status, for an object of a kind that is not read. */
const listed = z.object({ type: z.literal('listed') });

export const detailsSchema = z.discriminatedUnion('type', [template, instance, listed]);

export type KeyRead = z.infer<typeof keyRead>;
export type ApiUse = z.infer<typeof apiUse>;
export type Body = z.infer<typeof body>;
export type Rendered = z.infer<typeof rendered>;
export type TemplateDetails = z.infer<typeof template>;
export type InstanceDetails = z.infer<typeof instance>;

export type Details = z.infer<typeof detailsSchema>;

export function templateDetailsOf({ operator, details }: Resource): Details | undefined {
  return operator === OPERATOR_NAME ? (details as Details) : undefined;
}
