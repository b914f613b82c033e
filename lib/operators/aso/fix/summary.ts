import { helmCaution } from '../../../engine/rules/support/helm';
import { count, printable } from '../../../model/util/words';
import { ASO_ADVICE } from '../advice';
import type { FixedFile, ObjectOutcome } from '.';

const VERSION_CAUTION =
  'Apply a change of version in place, and on its own. References that name an old version, such as Flux health checks, and overlays outside these paths must change with it.';

const RELEASE_CAUTION =
  'Upgrade each Helm release before ASO removes the old version: afterwards that fails until helm mapkubeapis has repaired the release.';

type Placed = ObjectOutcome & { file: string };

function section(title: string, outcomes: Placed[], key: 'changes' | 'obstacles'): string[] {
  const shown = outcomes.filter((outcome) => outcome[key].length > 0);
  const lines = shown.flatMap((outcome) => [
    `  ${outcome.file}:${outcome.line}  ${outcome.name}`,
    ...outcome[key].map((text) => `    ${text}`),
  ]);
  return shown.length > 0 ? [`${title} ${count(shown.length, 'resource')}:`, ...lines, ''] : [];
}

/** What was changed, and what stood in the way. */
export function formatFixSummary(fixed: Map<{ file: string }, FixedFile>, isWritten: boolean): string {
  const outcomes = [...fixed].flatMap(([{ file }, own]) =>
    own.outcomes.map((outcome) => ({ ...outcome, file })),
  );
  const changes = section(isWritten ? 'Changed' : 'With --write, this changes', outcomes, 'changes');
  const changesVersion = outcomes.some((outcome) => outcome.changesVersion);
  const lines = [
    // Any file may be applied by Helm.
    ...(changesVersion
      ? [
          `This changes apiVersion, so take care if Helm applies these files. ${helmCaution(ASO_ADVICE)}`,
          RELEASE_CAUTION,
          '',
        ]
      : []),
    ...(changes.length > 0 ? changes : ['Nothing was changed.', '']),
    ...(changesVersion ? [VERSION_CAUTION, ''] : []),
    ...section('Left for you, in', outcomes, 'obstacles'),
    isWritten || changes.length === 0 ? 'As the files stand:' : 'As the files would then stand:',
  ];
  return `${lines.map(printable).join('\n')}\n`;
}
