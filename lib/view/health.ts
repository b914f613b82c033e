import type { Owner } from '../model/ownership';
import type { ReportResource } from '../model/report';
import type { Health } from '../model/resource';
import type { HealthLabel, OwnerPlaceholder, Tone } from './types';

// "Ready" is the verdict's word.
const STATE_WORDS: Record<Tone, string> = {
  ready: 'Healthy',
  progressing: 'In progress',
  warning: 'Not healthy',
  error: 'Failed',
  unknown: 'No status',
};

/** ASO says WaitingForOwner for all three of these. */
export function ownerTrouble({ state, ready }: Owner): string | null {
  if (state === 'missing') return 'Owner missing';
  if (state === 'unreadable') return 'Owner unreadable';
  return ready === false ? 'Owner not healthy' : null;
}

export function waitsForOwner(health: Health | null | undefined): boolean {
  return !health?.reason || health.reason === 'WaitingForOwner';
}

/** Null for a manifest, which has no health. */
export function healthLabel({ health, owner }: Pick<ReportResource, 'health' | 'owner'>): HealthLabel | null {
  if (!health) return null;
  const { state, reason } = health;
  if (state === 'ready') return { tone: state, text: STATE_WORDS.ready };
  return {
    tone: state,
    text: (waitsForOwner(health) ? ownerTrouble(owner) : null) ?? reason ?? STATE_WORDS[state],
  };
}

export function placeholderLabel(standsFor: OwnerPlaceholder, inManifests: boolean): HealthLabel {
  if (standsFor === 'external') return { tone: 'unknown', text: 'Only in Azure' };
  if (standsFor === 'unreadable') return { tone: 'warning', text: 'Unreadable' };
  return inManifests ? { tone: 'unknown', text: 'Not in these files' } : { tone: 'error', text: 'Missing' };
}
