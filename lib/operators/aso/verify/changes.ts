import { shortPath, type Change, type SourceDiff } from '../../../model/diff';
import { displayName } from '../../../model/names';
import { count } from '../../../model/util/words';
import type { Outcome, Problem } from '../../../model/verification';
import { failed, unknown } from './context';

/** Other checks speak of these, and know what waiting mends. */
const LEFT_TO_OTHERS: Change['change'][] = ['unready', 'not-reconciled'];

/** Their values would only keep like problems apart. */
const EVENTS: Partial<Record<Change['change'], string>> = {
  missing: 'Gone from the cluster.',
  terminating: 'Being deleted.',
  recreated: 'Deleted and created again.',
  'arm-id-lost': 'The ARM ID is gone.',
};

const LOSSES: Partial<Record<Change['change'], string>> = {
  'arm-id-changed': 'Another Azure resource',
  'protection-lost': 'Delete protection lost',
  'credential-changed': 'Credential changed',
  'owner-changed': 'Owner changed',
  'export-lost': 'No longer exports a Secret or ConfigMap',
  'field-lost': 'Field lost',
};

function problemOf({ change, resource, path, old, new: current }: Change): Problem {
  const values = `${path ? shortPath(path) : 'it'} was ${old ?? 'not set'}, and is ${current ?? 'not set'}`;
  return failed(EVENTS[change] ?? `${LOSSES[change] ?? change}: ${values}.`, displayName(resource));
}

export function checkChanges(diff: SourceDiff | undefined): Outcome {
  if (!diff) {
    const summary =
      'Without --before, resources that are gone or have lost their delete protection are not noticed.';
    return { summary, problems: [], notes: [], isSkipped: true };
  }
  const changes = diff.changes.filter(({ change }) => !LEFT_TO_OTHERS.includes(change));
  const regressions = changes.filter(({ isRegression }) => isRegression);
  const others = changes.length - regressions.length;
  const rest = [
    others > 0 && count(others, 'other change'),
    diff.uncompared.length > 0 && `${count(diff.uncompared.length, 'value')} that cannot be compared`,
  ].filter(Boolean);
  const [server, serverNow] = [diff.old?.reader?.server, diff.new?.reader?.server];
  return {
    summary: `${count(diff.compared, 'resource')} compared with the snapshot of ${diff.old?.installed ?? 'an unknown release'}, and none is gone or worse.`,
    problems: [
      ...regressions.map(problemOf),
      ...diff.gaps
        .filter(({ side, reason }) => side === 'old' || reason === 'protection-unread')
        .map(({ side, subject, message }) =>
          unknown(side === 'old' ? `The snapshot lacks this. ${message}` : message, subject),
        ),
    ],
    notes: [
      server !== undefined &&
        server !== serverNow &&
        `The snapshot was read at ${server}. Is it of this cluster?`,
      rest.length > 0 && `aso-ready diff lists ${rest.join(', and ')}.`,
      regressions.length > 0 && 'If all of this was meant, take a new snapshot, and verify against that.',
      diff.gaps.some(({ side }) => side === 'old') &&
        'What the snapshot lacks can no longer be compared. Check it yourself, then verify against a new snapshot.',
    ].filter((note) => typeof note === 'string'),
  };
}
