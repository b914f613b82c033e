import { kindKey } from '../catalogue/format';
import type { ReportResource } from '../report/types';
import { compareText, uniqueBy } from '../shared/collections';
import type { Filters } from './state';

type Choice = [value: string, label: string];

const SEVERITY_CHOICES: Choice[] = [
  ['blocker', 'Blockers'],
  ['warning', 'Warnings'],
  ['info', 'Info'],
  ['none', 'No findings'],
];

const HEALTH_CHOICES: Choice[] = [
  ['ready', 'Ready'],
  ['unready', 'Not ready'],
];

function distinct(choices: Choice[]): Choice[] {
  return uniqueBy(choices, ([value]) => value).sort(([, left], [, right]) => compareText(left, right));
}

/** What each filter can be set to, beginning with "not set". */
export function filterChoices(resources: ReportResource[]): Record<Exclude<keyof Filters, 'q'>, Choice[]> {
  const namespaces = resources.flatMap(({ namespace }): Choice[] =>
    namespace === null ? [] : [[namespace, namespace]],
  );
  const kinds = resources.map((resource): Choice => [
    kindKey(resource),
    `${resource.kind} (${resource.group.replace('.azure.com', '')})`,
  ]);
  return {
    severity: [['', 'Any severity'], ...SEVERITY_CHOICES],
    health: [['', 'Any health'], ...(resources.some(({ health }) => health) ? HEALTH_CHOICES : [])],
    namespace: [['', 'All namespaces'], ...distinct(namespaces)],
    kind: [['', 'All kinds'], ...distinct(kinds)],
  };
}
