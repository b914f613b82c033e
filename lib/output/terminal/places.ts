import { splitChartVersion } from '../../model/charts';
import type { Finding } from '../../model/finding';
import { describeManagedBy } from '../../model/names';
import type { Report } from '../../model/report';
import { groupBy } from '../../model/util/collections';
import { count, listSome } from '../../model/util/words';
import { describeSources, sourcesOf } from '../environments';
import type { SharedFinding } from '../shared-findings';
import { subjectsOf } from '../subjects';
import { whole } from './screen';

const PLACES_SHOWN = 3;
const NAMESPACES_SHOWN = 2;

type Some = [SharedFinding, ...SharedFinding[]];

/** The words for what findings are about: how many, whose and where. */
export interface Places {
  /** A line for each file and line, or else for whatever manages the resources. */
  each: (findings: Some, room: number) => string[];
  /** In as few words as will do. */
  brief: (findings: Some) => string;
  /** Of one finding. */
  full: (finding: SharedFinding) => string;
}

export function placesOf(report: Pick<Report, 'resources' | 'sources'>): Places {
  const { resourceOf, resourcesOf, nameOf } = subjectsOf(report);

  function lineOf(finding: Finding): string {
    const location = finding.location ?? resourceOf(finding)?.location;
    return location ? whole(`${location.file}:${location.line}`) : '';
  }

  function ownerOf(finding: Finding): string {
    const producer = resourceOf(finding)?.producer;
    return producer ? describeManagedBy(splitChartVersion(producer).unversioned) : '';
  }

  /** A reference in a file has no name but its place. */
  const namesOf = (findings: Some): string[] => [
    ...new Set(findings.flatMap((own) => (own.resource === null && own.location ? [] : nameOf(own)))),
  ];
  const resourcesIn = (findings: SharedFinding[]): number => new Set(findings.flatMap(resourcesOf)).size;

  function inSources(findings: Some): string {
    const sources = describeSources([...new Set(findings.flatMap(sourcesOf))], report);
    return sources && `in ${sources}`;
  }

  function describe(findings: Some, room: number): string {
    const [first] = findings;
    const names = namesOf(findings);
    const owners = [...new Set(findings.flatMap((own) => own.copies ?? own).map(ownerOf))];
    const amount = resourcesIn(findings);
    const withNames = (shown: number): string =>
      [
        lineOf(first),
        [
          `${amount > 1 ? `${count(amount, 'resource')}: ` : ''}${listSome(names, shown)}`,
          inSources(findings),
          owners[0] && `from ${listSome(owners.filter(Boolean), 1)}`,
        ]
          .filter(Boolean)
          .join(', '),
      ]
        .filter(Boolean)
        .join('  ');
    // What is no resource cannot be found by its owner, so it is named even past the line.
    const least = amount === 0 ? PLACES_SHOWN : 1;
    return [PLACES_SHOWN, 2].map(withNames).find(({ length }) => length <= room) ?? withNames(least);
  }

  function each(findings: Some, room: number): string[] {
    const groups = [...groupBy(findings, (own) => lineOf(own) || ownerOf(own)).values()];
    const rest = groups.slice(PLACES_SHOWN);
    const amount = resourcesIn(rest.flat());
    const more = `and ${amount > 0 ? `${count(amount, 'resource')} in ` : ''}${count(rest.length, 'more place')}`;
    return [
      ...groups.slice(0, PLACES_SHOWN).map((own) => describe(own, room)),
      ...(rest.length > 0 ? [more] : []),
    ];
  }

  function brief(findings: Some): string {
    const lines = [...new Set(findings.map(lineOf))].filter(Boolean);
    const amount = resourcesIn(findings);
    if (lines.length > 0)
      return `${amount > 1 ? `${count(amount, 'resource')} at ` : ''}${listSome(lines, 1)}`;
    const namespaces = [
      ...new Set(findings.flatMap(resourcesOf).flatMap(({ namespace }) => namespace ?? [])),
    ];
    const what =
      amount > 1
        ? `${count(amount, 'resource')} in ${listSome(namespaces, NAMESPACES_SHOWN)}`
        : listSome(namesOf(findings), 1);
    return [what, inSources(findings)].filter(Boolean).join(', ');
  }

  return { each, brief, full: (finding) => describe([finding], Infinity) };
}
