import type { z } from 'zod';
import { factsSchema as templateOperatorFacts } from './template/details';

/** What an operator keeps of an object beside its masked document. Snapshots store it by this schema. */
export const factsSchema = templateOperatorFacts;

export type Facts = z.infer<typeof factsSchema>;
