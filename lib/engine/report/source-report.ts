import { partition } from 'es-toolkit/array';
import type { Catalogue } from '../../catalogue/catalogue';
import type { Finding } from '../../model/finding';
import type { Gap, Inventory } from '../../model/inventory';
import { describeVersionEvidence } from '../../model/names';
import { pinsOf } from '../../model/operators';
import type { UpgradeOptions } from '../../model/options';
import { treeParentOf, type Ownership } from '../../model/ownership';
import type { ReportGap, ReportResource, ReportSource, Verdict } from '../../model/report';
import type { Resource } from '../../model/resource';
import { teamOf } from '../../model/team';
import { uniqueBy } from '../../model/util/collections';
import { listSome } from '../../model/util/words';
import { notCheckedGap } from '../coverage';
import type { OperatorContext, SourceContext } from '../operator';
import { keywordUnchecked } from '../rules/keyword-unchecked';
import { fileNotices } from './file-notices';
import { describePin, pinCoverage } from './pins';
import { scopeNotices } from './scope-notices';
import { isAccepted } from './waivers';

const FILES_SHOWN = 5;

const WORST_FIRST: Verdict[] = ['blocked', 'incomplete'];

export function worstVerdict(sources: { verdict: Verdict }[]): Verdict {
  return WORST_FIRST.find((verdict) => sources.some((source) => source.verdict === verdict)) ?? 'ready';
}

export function verdictOf(findings: Finding[], gaps: Gap[]): Verdict {
  if (findings.some(({ severity, waiver }) => severity === 'blocker' && !waiver)) return 'blocked';
  return gaps.length > 0 ? 'incomplete' : 'ready';
}

export function toReportResource(
  resource: Resource,
  ownership: Ownership,
  inventory: Inventory,
): ReportResource {
  const { id, group, kind, namespace, name, version, armId, health, location, host, patch } = resource;
  return {
    id,
    source: inventory.name,
    group,
    kind,
    namespace,
    name,
    version: version?.version ?? null,
    versionEvidence: version?.evidence ?? null,
    parent: treeParentOf(ownership)?.id ?? null,
    ...(ownership.shownUnder && ownership.parent && { ownedBy: ownership.parent.id }),
    owner: ownership.owner,
    producer: (ownership.link?.managedBy ?? resource.managedBy)[0] ?? null,
    ...teamOf(resource, inventory),
    armId,
    impliedArmId: armId === null ? ownership.armPath : null,
    health,
    ...(location && { location }),
    ...(resource.writtenAs && { writtenAs: resource.writtenAs }),
    ...(host && { host }),
    ...(patch && { isPatch: true }),
  };
}

function noticesOf(inventory: Inventory): string[] {
  const { type, filesRead } = inventory;
  const unparsed = filesRead?.unparsed ?? [];
  return [
    ...scopeNotices(inventory),
    ...(type === 'manifests' ? ['Installation checks do not apply to manifests.'] : []),
    ...fileNotices(filesRead ?? {}),
    ...(filesRead?.notices ?? []),
    ...(unparsed.length > 0
      ? [`Skipped, as neither plain YAML nor about ASO: ${listSome(unparsed, FILES_SHOWN)}.`]
      : []),
  ];
}

function idleFlagNotices({ operators, contexts }: SourceContext, { others }: UpgradeOptions): string[] {
  return operators
    .filter(({ name }) => others?.[name]?.from ?? others?.[name]?.target)
    .filter((asked) => !contexts.some(({ operator }) => operator === asked))
    .map(({ title }) => `Nothing of ${title} was found here, so the releases given for it do not apply.`);
}

/** A keyword that was not checked withholds `ready`, until a waiver says that an API server has checked it. */
function uncheckedKeywordGaps(findings: Finding[]): Gap[] {
  const paths = findings
    .filter(({ rule, waiver }) => rule === keywordUnchecked.id && !waiver)
    .map(({ path }) => path ?? '');
  return [...new Set(paths)].sort().map((path) => ({
    reason: 'unchecked-keyword',
    subject: path,
    message: `Only an API server can check the target's rule for this field. Run kubectl apply --dry-run=server against the target's CRDs, then waive the ${keywordUnchecked.id} findings.`,
  }));
}

function evidenceOf({
  inventory,
  operator: { name },
  asked,
}: OperatorContext): Pick<ReportSource['operators'][number], 'evidence' | 'pin'> {
  if (asked.from) return { evidence: 'given with --from' };
  const [pin] = pinsOf(inventory, name);
  if (pin) return { evidence: describePin(pin), pin: { file: pin.file, line: pin.line } };
  const [surest] = inventory.installations[name]?.versionEvidence ?? [];
  return { evidence: surest ? describeVersionEvidence(surest) : null };
}

/** Whether it leaves a gap under some upgrade. */
export function isDoubtful(resource: Resource, catalogue: Catalogue): boolean {
  return resource.unverifiedFields.length > 0 || notCheckedGap(resource, catalogue) !== null;
}

/** `doubtful` holds at least the resources that `isDoubtful`. */
export function describeSource(
  context: SourceContext,
  options: UpgradeOptions,
  doubtful: Resource[],
  findings: Finding[],
): { source: ReportSource; gaps: ReportGap[] } {
  const { inventory, contexts } = context;
  const { name, type, readAt, namespaces, reader, filesRead } = inventory;
  const coverage = contexts.flatMap((own) => [pinCoverage(own), own.operator.coverage(own, doubtful)]);
  const notices = [
    ...noticesOf(inventory),
    ...coverage.flatMap((part) => part.notices),
    ...idleFlagNotices(context, options),
  ];
  const everyGap = [
    ...inventory.gaps,
    ...coverage.flatMap((part) => part.gaps),
    ...uncheckedKeywordGaps(findings),
  ];
  const [accepted, gaps] = partition(
    uniqueBy(everyGap, (gap) => JSON.stringify(gap)).map((gap) => ({ source: name, ...gap })),
    (gap) => isAccepted(gap, options.waivers),
  );

  const operators = contexts.map((own) => {
    const { operator, installed, target } = own;
    const title = operator !== context.operator && { title: operator.title };
    return { name: operator.name, ...title, installed, target, ...evidenceOf(own) };
  });
  const read = {
    files: filesRead?.files ?? null,
    documents: filesRead?.documents ?? null,
    resources: inventory.resources.length,
    ...(filesRead?.skipped && {
      otherObjects: filesRead.otherObjects,
      skippedPaths: filesRead.skipped.length,
    }),
    ...(accepted.length > 0 && { accepted: [...new Set(accepted.map(({ subject }) => subject))] }),
  };
  const verdict = verdictOf(findings, gaps);
  return { source: { name, verdict, operators, type, readAt, namespaces, reader, read, notices }, gaps };
}
