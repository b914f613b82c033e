import * as z from 'zod';

const WAIVERS_FORMAT_VERSION = 1;

const text = z.string({ error: 'must be text; put it in quotes' }).trim().min(1, 'is empty');

const selector = z
  .strictObject({
    id: text,
    rule: text,
    path: text,
    source: text,
    subject: text,
    kind: text,
    namespace: text,
    name: text,
    file: text,
    producer: text,
  })
  .partial();

const terms = {
  reason: z
    .string({ error: 'is needed, as text' })
    // A YAML block keeps its line breaks, which every output would spell out.
    .overwrite((reason) =>
      reason
        .split('\n')
        .map((line) => line.trim())
        .filter(Boolean)
        .join(' '),
    )
    .min(1, 'is empty'),
  expires: z.iso.date({ error: 'is needed, as a date such as 2027-03-31' }),
};

const waiver = selector
  .extend(terms)
  .refine(({ id, rule }) => id ?? rule, 'needs a rule, or the id of a finding');

const unreadSource = z.strictObject({
  url: z.string({ error: 'is needed, as text' }).trim().min(1, 'is empty'),
  ...terms,
});

/** Users keep this file, so every later version must read it. */
export const waiversFileSchema = z.strictObject({
  formatVersion: z
    .literal(WAIVERS_FORMAT_VERSION, {
      error: `must be the number ${WAIVERS_FORMAT_VERSION}; a higher one needs a newer aso-ready`,
    })
    .optional(),
  waivers: z.array(waiver).nullish(),
  unreadSources: z.array(unreadSource).nullish(),
});

export type Selector = z.infer<typeof selector>;
/** One with a `url` accepts the unread sources under that, and selects no finding. */
export type Waiver = z.infer<typeof waiver> & { url?: string };

export const SELECTOR_KEYS = selector.keyof().options;

/** `rule: version-removed, name: aks`. */
export function describeSelector(entry: Waiver): string {
  return [...SELECTOR_KEYS, 'url' as const]
    .flatMap((key) => (entry[key] ? `${key}: ${entry[key]}` : []))
    .join(', ');
}

export interface ReportWaiver extends Waiver {
  state: 'active' | 'expired' | 'unused';
  /** The ids of the findings that it selects. An expired waiver covers none of them. */
  findings: string[];
  /** Only with a `url`: the addresses under it that were not read. */
  unread?: string[];
}
