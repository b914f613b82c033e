import * as z from 'zod';

const reference = z
  .object({ $ref: z.string().regex(/^#\/\d+$/) })
  .transform(({ $ref }) => Number($ref.slice(2)));
const properties = z.record(z.string(), z.object({ type: reference, flags: z.number() }));
const bound = z.number().optional();
const lengths = { minLength: bound, maxLength: bound };

/** A `types.json` of Azure/bicep-types-az, less its descriptions. A reference becomes a position in the list. */
export const bicepFileSchema = z.array(
  z.discriminatedUnion('$type', [
    z.object({ $type: z.literal('ResourceType'), name: z.string(), body: reference }),
    z.object({
      $type: z.literal('ObjectType'),
      name: z.string(),
      properties,
      additionalProperties: reference.optional(),
    }),
    z.object({
      $type: z.literal('DiscriminatedObjectType'),
      name: z.string(),
      discriminator: z.string(),
      baseProperties: properties,
      elements: z.record(z.string(), reference),
    }),
    z.object({ $type: z.literal('ArrayType'), itemType: reference, ...lengths }),
    z.object({ $type: z.literal('UnionType'), elements: z.array(reference) }),
    z.object({ $type: z.literal('StringLiteralType'), value: z.string() }),
    z.object({ $type: z.literal('StringType'), pattern: z.string().optional(), ...lengths }),
    z.object({ $type: z.literal('IntegerType'), minValue: bound, maxValue: bound }),
    z.object({ $type: z.literal(['BooleanType', 'AnyType', 'ResourceFunctionType']) }),
  ]),
);

export type BicepFile = z.infer<typeof bicepFileSchema>;
export type BicepType = BicepFile[number];
export type NamedType = Extract<BicepType, { $type: 'ObjectType' | 'DiscriminatedObjectType' }>;

export const FLAGS = { required: 1, readOnly: 2 };

export function typeAt(file: BicepFile, position: number): BicepType {
  const type = file[position];
  if (!type) throw new Error(`A Bicep file refers to #/${position}, which it lacks`);
  return type;
}

export function isNamed(type: BicepType): type is NamedType {
  return type.$type === 'ObjectType' || type.$type === 'DiscriminatedObjectType';
}

export function declaredProperties(type: NamedType): z.infer<typeof properties> {
  return type.$type === 'ObjectType' ? type.properties : type.baseProperties;
}
