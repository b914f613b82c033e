import type { Inventory } from './inventory';

export const VERIFICATION_SCHEMA_VERSION = 1;

export type VerifyVerdict = 'passed' | 'incomplete' | 'failed';

export const VERIFY_EXIT_CODES: Record<VerifyVerdict, number> = { passed: 0, incomplete: 2, failed: 3 };

export interface Problem {
  verdict: Exclude<VerifyVerdict, 'passed'>;
  /** Whether waiting cannot mend it. */
  isFinal: boolean;
  message: string;
  subjects: string[];
  commands: string[];
}

/** What a check found. */
export interface Outcome {
  /** What holds if there is no problem. */
  summary: string;
  problems: Problem[];
  /** What it leaves out, and why. */
  notes: string[];
  /** Set where there is nothing to tell it by, or not yet. The summary says why. */
  isSkipped?: boolean;
}

export const CHECK_TITLES = {
  operator: 'Operator',
  crds: 'CRDs',
  webhook: 'Webhook',
  reconciled: 'Reconciled',
  health: 'Health',
  changes: 'Changes',
  blockers: 'Blockers',
  'stored-versions': 'Stored versions',
  read: 'Read',
} as const;

export type CheckId = keyof typeof CHECK_TITLES;

export interface VerifyCheck extends Omit<Outcome, 'isSkipped'> {
  id: CheckId;
  verdict: VerifyVerdict | 'skipped';
}

export interface SourceVerification extends Pick<Inventory, 'name' | 'readAt' | 'namespaces' | 'reader'> {
  verdict: VerifyVerdict;
  checks: VerifyCheck[];
}

export interface Verification {
  schemaVersion: typeof VERIFICATION_SCHEMA_VERSION;
  verdict: VerifyVerdict;
  target: string;
  sources: SourceVerification[];
}

export function worstOf(parts: { verdict: VerifyCheck['verdict'] }[]): VerifyVerdict {
  const worstFirst = ['failed', 'incomplete'] as const;
  return worstFirst.find((worst) => parts.some(({ verdict }) => verdict === worst)) ?? 'passed';
}

export function problemsOf({ checks }: SourceVerification): Problem[] {
  return checks.flatMap(({ problems }) => problems);
}

/** Whether another look could give a better verdict. */
export function mayMend(source: SourceVerification): boolean {
  const problems = problemsOf(source);
  return (
    problems.some(({ isFinal }) => !isFinal) &&
    !problems.some(({ isFinal, verdict }) => isFinal && verdict === 'failed')
  );
}
