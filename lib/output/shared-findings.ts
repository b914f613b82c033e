import { describeDescendants } from '../engine/finding-words';
import type { Finding } from '../model/finding';
import { displayName } from '../model/names';
import { compareReleases } from '../model/release';
import type { Report } from '../model/report';
import { groupBy } from '../model/util/collections';
import { alikeKey, descendantsOf } from './fixes';

/** Of a repository with several environments: it stands for one finding in each that has it. */
export type SharedFinding = Finding & { copies?: Finding[] };

type Some = [Finding, ...Finding[]];

/** One line can make several resources in each environment, and an overlay can rename them all. */
function matchUp(alike: Some, nameOf: (finding: Finding) => string): Some[] {
  const bySource = [...groupBy(alike, ({ source }) => source).values()];
  const isEven = bySource.every(({ length }) => length === bySource[0]?.length);
  const keys = new Map(
    bySource.flatMap((own) =>
      [...groupBy(own, (finding) => (isEven ? '' : nameOf(finding)))].flatMap(([name, twins]) =>
        twins.map((finding, index) => [finding, `${index} ${name}`] as const),
      ),
    ),
  );
  return [...groupBy(alike, (finding) => keys.get(finding)).values()];
}

/** One edit must suit them all: so the oldest release gives the advice, and the widest deletion the warning. */
function merge(copies: Some, installedOf: (finding: Finding) => string | null): SharedFinding {
  const oldest = copies.reduce((least, next) => {
    const [known, own] = [installedOf(least), installedOf(next)];
    return own !== null && (known === null || compareReleases(own, known) < 0) ? next : least;
  });
  const descendants = Math.max(...copies.map(descendantsOf));
  const remedy = oldest.remedy.replace(
    describeDescendants(descendantsOf(oldest)),
    describeDescendants(descendants),
  );
  return { ...copies[0], remedy, ...(descendants > 0 && { values: { descendants } }), copies };
}

/** What several environments have from the same line stands once. */
export function shareFindings({
  findings,
  resources,
  sources,
}: Pick<Report, 'findings' | 'resources' | 'sources'>): SharedFinding[] {
  const byId = new Map(resources.map((resource) => [resource.id, resource]));
  const releases = new Map(sources.map(({ name, operators }) => [name, operators[0]?.installed]));
  const installedOf = ({ source }: Finding): string | null => releases.get(source) ?? null;

  function nameOf(finding: Finding): string {
    const resource = byId.get(finding.resource ?? '');
    return resource ? displayName(resource) : '';
  }

  function keyOf(finding: Finding): string {
    const { kind, producer } = byId.get(finding.resource ?? '') ?? {};
    const { message, location, subject, commands } = finding;
    const warnings = [producer?.tool, commands, descendantsOf(finding) > 0];
    return (
      alikeKey({ ...finding, remedy: '' }) + JSON.stringify([message, location, subject, kind, warnings])
    );
  }

  /** Advice that differs on one release does so for another reason than the release. */
  function byAdvice(alike: Some): Some[] {
    const agrees = (own: Some): boolean => new Set(own.map(alikeKey)).size === 1;
    return [...groupBy(alike, installedOf).values()].every(agrees)
      ? [alike]
      : [...groupBy(alike, alikeKey).values()];
  }

  return [...groupBy(findings, keyOf).values()]
    .flatMap(byAdvice)
    .flatMap((alike) => matchUp(alike, nameOf))
    .map((copies) => merge(copies, installedOf));
}
