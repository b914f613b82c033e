import type { Catalogue } from '../../catalogue/catalogue';
import type { Inventory, Resource } from '../../model/inventory';
import { OTHER_OPERATORS } from '../../cli/operators';
import { unjudgedGap } from '../coverage';
import { treeParentOf } from '../ownership/links';
import type { Placement } from '../ownership/resolve';
import { uniqueBy } from '../../model/util/collections';
import { listSome } from '../../model/util/words';
import type { Assessment, Scene } from '../check';
import { fileNotices } from './file-notices';
import { compareResources } from './order';
import type { Report, ReportResource, ReportSource, Verdict } from '../../model/report';
import type { Choice } from '../../model/options';

const FILES_SHOWN = 5;

export interface SourceReport extends Pick<Report, 'gaps' | 'resources' | 'findings'> {
  /** Its verdict waits for the waivers, which reach across sources. */
  source: Omit<ReportSource, 'verdict'>;
}

/** `blockers` leaves out those that are waived. */
export function verdictFor(blockers: number, gaps: number): Verdict {
  if (blockers > 0) return 'blocked';
  return gaps > 0 ? 'incomplete' : 'ready';
}

export function verdictOf({ findings, gaps }: Pick<Report, 'findings' | 'gaps'>): Verdict {
  return verdictFor(
    findings.filter(({ severity, waiver }) => severity === 'blocker' && !waiver).length,
    gaps.length,
  );
}

export function toReportResource(resource: Resource, placement: Placement, source: string): ReportResource {
  const { id, group, kind, namespace, name, version, armId, health, location, host, patch } = resource;
  return {
    id,
    source,
    group,
    kind,
    namespace,
    name,
    version: version?.version ?? null,
    versionEvidence: version?.evidence ?? null,
    parent: treeParentOf(placement)?.id ?? null,
    ...(placement.shownUnder && placement.parent && { ownedBy: placement.parent.id }),
    owner: placement.owner,
    producer: (placement.link?.producers ?? resource.producers)[0] ?? null,
    armId,
    impliedArmId: armId === null ? placement.armPath : null,
    health,
    ...(location && { location }),
    ...(host && { host }),
    ...(patch && { isPatch: true }),
  };
}

function noticesOf({ type, namespaces, filesRead }: Inventory): string[] {
  const passedOver = filesRead?.passedOver ?? [];
  return [
    ...(type === 'demo' ? ['Demo data: an invented estate, not a cluster.'] : []),
    ...(namespaces ? [`Only these namespaces were read: ${namespaces.join(', ')}.`] : []),
    ...(type === 'manifests' ? ['Installation checks do not apply to manifests.'] : []),
    ...fileNotices(filesRead ?? {}),
    ...(passedOver.length > 0
      ? [`Passed over, as neither plain YAML nor about ASO: ${listSome(passedOver, FILES_SHOWN)}.`]
      : []),
  ];
}

function idleFlagNotices({ upgrades }: Scene, { others }: Choice): string[] {
  return OTHER_OPERATORS.filter(
    (operator) =>
      !upgrades.has(operator) && (others?.[operator.name]?.from ?? others?.[operator.name]?.target),
  ).map(({ title }) => `Nothing of ${title} was found here, so the releases given for it do not apply.`);
}

/** Whether it leaves a gap under some upgrade. */
export function isDoubtful(resource: Resource, catalogue: Catalogue): boolean {
  return resource.unverifiedFields.length > 0 || unjudgedGap(resource, catalogue) !== null;
}

/** `doubtful` holds at least the resources that `isDoubtful`. */
export function describeSource(
  scene: Scene,
  choice: Choice,
  doubtful: Resource[],
): Pick<SourceReport, 'source' | 'gaps'> {
  const { inventory, upgrades } = scene;
  const { name, type, readAt, namespaces, reader, filesRead } = inventory;
  const coverage = [...upgrades].map(([operator, own]) =>
    operator.coverage({ ...scene, own }, doubtful, choice),
  );
  const notices = [
    ...noticesOf(inventory),
    ...coverage.flatMap((part) => part.notices),
    ...idleFlagNotices(scene, choice),
  ];
  const everyGap = [...inventory.gaps, ...coverage.flatMap((part) => part.gaps)];
  const gaps = uniqueBy(everyGap, (gap) => JSON.stringify(gap)).map((gap) => ({ source: name, ...gap }));

  const operators = [...upgrades].map(([operator, upgrade]) => ({
    name: operator.name,
    ...(OTHER_OPERATORS.includes(operator) && { title: operator.title }),
    ...upgrade,
  }));
  const read = {
    files: filesRead?.files ?? null,
    documents: filesRead?.documents ?? null,
    resources: inventory.resources.length,
    ...(filesRead?.skipped && {
      otherObjects: filesRead.otherObjects,
      skippedPaths: filesRead.skipped.length,
    }),
  };
  return {
    source: { name, operators, type, readAt, namespaces, reader, read, notices },
    gaps,
  };
}

export function reportOnSource(assessment: Assessment, choice: Choice): SourceReport {
  const { inventory, ownership, findings } = assessment;
  return {
    ...describeSource(assessment, choice, inventory.resources),
    resources: [...ownership]
      .map(([resource, placement]) => toReportResource(resource, placement, inventory.name))
      .sort(compareResources),
    findings,
  };
}
