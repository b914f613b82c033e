import type { Finding } from '../../model/finding';
import { isAboutInstallation, namespaceOfGap } from '../../model/gap-scope';
import { kindKey } from '../../model/group-kind';
import { displayName, displayNameAndPlace } from '../../model/names';
import type { Report, ReportGap, ReportResource, ReportTeam } from '../../model/report';
import { compareText, groupBy, once } from '../../model/util/collections';
import { didYouMean, nearestName } from '../../model/util/nearest';
import { UserError } from '../../model/util/user-error';
import { count, listSome } from '../../model/util/words';
import { countSeverities, describeFindings, unwaived } from '../finding-words';
import { verdictOf } from './source-report';

const NAMES_SHOWN = 5;

/** One team's part of a report. */
interface Share extends Pick<Report, 'resources' | 'findings' | 'gaps'> {
  name: string;
}

type Divisible = Pick<Report, 'resources' | 'findings' | 'gaps' | 'sources' | 'teamLabel'>;

function blockersIn(findings: Finding[]): Finding[] {
  return unwaived(findings).filter(({ severity }) => severity === 'blocker');
}

/** A gap concerns every team, unless it is known to be about some alone. */
function teamsConcerned({
  resources,
  sources,
  teamLabel,
}: Divisible): (gap: ReportGap) => Set<string> | 'all' {
  const ofFiles = new Set(sources.filter(({ type }) => type === 'manifests').map(({ name }) => name));
  const bySubject = once(() =>
    groupBy(
      resources.flatMap((resource) => {
        const { source, group, version } = resource;
        const kind = kindKey(resource);
        const subjects = [
          displayName(resource),
          displayNameAndPlace(resource),
          kind,
          `${kind} ${version}`,
          group,
        ];
        return subjects.map((subject) => ({ key: `${source}\n${subject}`, resource }));
      }),
      ({ key }) => key,
    ),
  );
  return (gap) => {
    const { source, reason, subject } = gap;
    if (isAboutInstallation(gap, ofFiles.has(source))) return new Set();
    // A labelled resource may be in any namespace.
    const namespace = teamLabel === undefined && namespaceOfGap(gap);
    if (namespace) return new Set([namespace]);
    if (!['unknown-kind', 'unknown-version', 'field-unverified'].includes(reason)) return 'all';
    // A cluster names an unknown kind by its CRD, whose plural no resource has.
    const isCrd = reason === 'unknown-kind' && !ofFiles.has(source);
    const named = bySubject().get(`${source}\n${isCrd ? subject.replace(/^[^.]+\./, '') : subject}`);
    if (!named) return isCrd ? new Set() : 'all';
    return named.some(({ resource }) => resource.isTeamUnknown)
      ? 'all'
      : new Set(named.map(({ resource }) => resource.team));
  };
}

/** A blocker on a resource whose team is unknown may be anyone's. */
function unknownTeamGaps({ resources, findings, teamLabel }: Divisible): { team: string; gap: ReportGap }[] {
  const blocked = new Set(blockersIn(findings).map(({ resource }) => resource));
  const advice = teamLabel
    ? `Give it the label ${teamLabel}, or have its Namespace read: name that manifest too, or grant get and list on namespaces.`
    : 'Set its namespace in the manifest or the kustomization.';
  const message = `It has a blocker, and nothing that was read says whose it is. ${advice}`;
  return resources
    .filter(({ id, isTeamUnknown }) => isTeamUnknown && blocked.has(id))
    .map((own) => ({
      team: own.team,
      gap: { source: own.source, reason: 'team-unknown', subject: displayNameAndPlace(own), message },
    }));
}

export function sharesOf(report: Divisible, assumed: string[] = []): Share[] {
  const resources = groupBy(report.resources, ({ team }) => team);
  const teamById = new Map<string | null, string>(report.resources.map(({ id, team }) => [id, team]));
  const findings = groupBy(report.findings, ({ resource }) => teamById.get(resource));
  const concerned = teamsConcerned(report);
  const gaps = report.gaps.map((gap) => ({ gap, teams: concerned(gap) }));
  // A labelled resource may be in any namespace.
  const isSpared = (name: string, { fullyVisible }: ReportGap): boolean =>
    report.teamLabel === undefined && Boolean(fullyVisible?.includes(name));
  const strays = unknownTeamGaps(report);
  // A namespace that was asked for is a team, even if nothing of it could be read.
  const asked = report.teamLabel ? [] : report.sources.flatMap(({ namespaces }) => namespaces ?? []);
  return [...new Set([...resources.keys(), ...asked, ...assumed])].sort(compareText).map((name) => ({
    name,
    resources: resources.get(name) ?? [],
    findings: findings.get(name) ?? [],
    gaps: [
      ...gaps.filter(({ gap, teams }) => (teams === 'all' ? !isSpared(name, gap) : teams.has(name))),
      ...strays.filter(({ team }) => team !== name),
    ].map(({ gap }) => gap),
  }));
}

function namespacesIn(resources: ReportResource[]): string[] {
  return [...new Set(resources.flatMap(({ namespace }) => namespace ?? []))].sort(compareText);
}

function toReportTeam({ name, resources, findings, gaps }: Share): ReportTeam {
  const { blocker, warning } = countSeverities(unwaived(findings));
  return {
    name,
    teamVerdict: verdictOf(findings, gaps),
    namespaces: namespacesIn(resources),
    resources: resources.length,
    blockers: blocker,
    warnings: warning,
    notChecked: [...new Set(gaps.map(({ subject }) => subject))],
  };
}

/** Adds each team's own verdict. The report must list every resource and finding. */
export function withTeams(report: Report): Report {
  return { ...report, teams: sharesOf(report).map(toReportTeam) };
}

function unknownTeam(name: string, known: string[], { teamLabel, gaps }: Report): UserError {
  const meaning = teamLabel ? `has ${teamLabel}=${name}, itself or on its namespace` : 'is in that namespace';
  const others = known.length > 0 ? ` The teams are ${listSome(known, NAMES_SHOWN)}.` : '';
  const unread = gaps.length > 0 ? ` Without --team, check lists what was not checked.` : '';
  return new UserError(
    `There is no team ${JSON.stringify(name)}: no resource that was read ${meaning}.${didYouMean(nearestName(name, known)) || others}${unread}`,
  );
}

/** Makes one finding of what several environments have from the same line. */
type Merge = (report: Report) => Pick<Report, 'findings'>;

function describeInstallation(report: Report, share: Share, merge: Merge): string {
  const { verdict, findings, sources } = report;
  const scope = sources.some(({ namespaces }) => namespaces)
    ? 'in the namespaces that were read'
    : 'as a whole';
  if (verdict !== 'blocked') return `The installation ${scope} is ${verdict}.`;
  const own = new Set(share.findings);
  const outside = blockersIn(findings).filter((finding) => !own.has(finding));
  const others = merge({ ...report, findings: outside }).findings;
  return `The installation as a whole is blocked${others.length > 0 ? `, with ${describeFindings(others)} outside this team` : ''}.`;
}

/** The report of one team: its resources, findings, what of it was not checked, and its verdict. */
export function narrowToTeam(report: Report, name: string, merge: Merge): Report {
  // Where listing was refused throughout, no name is known to be wrong.
  const concerned = teamsConcerned(report);
  const isBlind =
    report.resources.length === 0 &&
    report.gaps.some((gap) => gap.reason === 'forbidden' && concerned(gap) === 'all');
  const shares = sharesOf(report, isBlind ? [name] : []);
  const share = shares.find((each) => each.name === name);
  if (!share)
    throw unknownTeam(
      name,
      shares.map((each) => each.name),
      report,
    );
  const { resources, findings, gaps } = share;
  const ids = new Set(findings.map(({ id }) => id));
  const summary = describeInstallation(report, share, merge);
  const notice = `Of all that was read, team ${name} has ${resources.length > 0 ? count(resources.length, 'resource') : 'nothing'}.`;
  const sources = report.sources.map((source) => {
    const isOwn = (item: { source: string }): boolean => item.source === source.name;
    return {
      ...source,
      verdict: verdictOf(findings.filter(isOwn), gaps.filter(isOwn)),
      // It was worked out for all teams.
      reachable: undefined,
      notices: [notice, ...source.notices],
    };
  });
  return {
    ...report,
    verdict: verdictOf(findings, gaps),
    team: { name, installationVerdict: report.verdict, summary },
    teams: [toReportTeam(share)],
    sources,
    resources,
    findings,
    gaps,
    waivers: report.waivers.flatMap((waiver) => {
      const covered = waiver.findings.filter((id) => ids.has(id));
      return waiver.url || covered.length > 0 ? { ...waiver, findings: covered } : [];
    }),
  };
}
