import { isAfter } from '../../../model/release';
import { uniqueBy } from '../../../model/util/collections';
import { formatPath } from '../../../model/util/field-path';
import type { Readers } from '../../../sources/operator';
import { connect, ODD_LAYOUT, patchedBy, type Change, type Plan } from './change';
import { fixesOf, rewriteFields, siteOfField, siteOfWritten, type FieldSite } from './field-sites';
import type { FieldFix } from './fields';
import { nameIn, type Subject } from './subject';
import type { Survey } from './survey';
import { describePlace } from './text-file';

interface FieldChange extends Change {
  places: FieldSite[];
}

interface Holder {
  subject: Subject;
  fixes: FieldFix[];
  sites: FieldSite[];
  obstacle?: string;
}

function holderOf(subject: Subject, fixes: FieldFix[]): Holder {
  const { written, placeOf } = subject;
  if (written) return { subject, fixes, sites: [siteOfWritten(placeOf([]).file, written, fixes)] };
  const sites = fixes.map((fix) => siteOfField(subject, fix));
  const { path } = fixes[sites.indexOf(null)] ?? {};
  const obstacle =
    path &&
    `${describePlace(placeOf(path, { isKey: true }))} sets ${formatPath(path)} in a way that only you can change.`;
  return { subject, fixes, sites: sites.filter((site) => site !== null), obstacle };
}

/** The patches that set the same fields again. */
function addPatches(holders: Holder[], { builds }: Survey): void {
  for (const { environment, objects } of builds) {
    const own = holders.filter(({ subject }) => subject.environment === environment);
    if (!own[0]) continue;
    const origins = new Set(
      objects.flatMap(({ parts }) => parts.map(({ placeOf }) => describePlace(placeOf([])))),
    );
    for (const file of environment.files) {
      for (const found of file.objects()) {
        if (origins.has(describePlace({ file, line: found.lineOf([]) }))) continue;
        const alike = own.filter(({ subject }) => subject.kind.kind === found.value.kind);
        const fixes = alike[0] ? fixesOf(found, alike[0].subject.releases).fixes : [];
        for (const { sites } of fixes.length > 0 ? patchedBy(nameIn(found.value), alike) : [])
          sites.push(siteOfWritten(file, found, fixes));
      }
    }
  }
}

/** A new name applies only from the upgrade on, and environments that are pinned apart are not upgraded at once. */
function pinObstacle(together: Holder[]): string | undefined {
  const isApart = new Set(together.map(({ subject }) => subject.releases.pin?.release)).size > 1;
  for (const { subject, fixes } of together) {
    const { pin } = subject.releases;
    const early = fixes.find(({ since }) => since && pin && isAfter(since, pin.release));
    if (pin && early && (isApart || !subject.environment.isNamed))
      return `${pin.file}:${pin.line} pins ${pin.release} for ${subject.environment.name}, which does not know the new name of ${formatPath(early.path)}: rename it with the upgrade to ${early.since}.`;
  }
  return undefined;
}

/** A JSON patch that no build has applied may name the field by its path. */
function pointerObstacle(together: Holder[], { files }: Survey): string | undefined {
  const pointers = together.flatMap(({ fixes }) =>
    fixes.map(({ path }) => new RegExp(`/spec/(?:[\\w/-]+/)?${path.at(-1)}\\b`)),
  );
  for (const file of files.values()) {
    const offset = file.doubt
      ? pointers.map((own) => file.text.search(own)).find((at) => at >= 0)
      : undefined;
    if (offset !== undefined)
      return `${describePlace({ file, line: file.lineAt(offset) })} patches it by a path, and ${file.doubt}. Change both by hand.`;
  }
  return undefined;
}

/** Renames and drops the fields that the target no longer has, wherever they are set. */
export function planFields(survey: Survey, operators: Readers): Plan<FieldChange> {
  const rewrite = (changes: FieldChange[]): ReturnType<typeof rewriteFields> =>
    rewriteFields(
      changes.flatMap(({ places }) => places),
      operators,
    );
  const plan: Plan<FieldChange> = { changes: [], held: [], write: (changes) => rewrite(changes).texts };
  function hold(subjects: Iterable<Subject>, obstacle: string): void {
    for (const subject of subjects) if (subject.environment.isNamed) plan.held.push({ subject, obstacle });
  }

  const holders = survey.subjects.flatMap((subject) => {
    const { fixes, obstacles } = fixesOf(subject.found, subject.releases);
    for (const obstacle of obstacles) hold([subject], obstacle);
    return fixes.length > 0 ? holderOf(subject, fixes) : [];
  });
  addPatches(holders, survey);
  for (const together of connect(holders, ({ sites }) => sites.map(({ key }) => key))) {
    if (!together.some(({ subject }) => subject.environment.isNamed)) continue;
    const places = uniqueBy(
      together.flatMap(({ sites }) => sites),
      ({ key }) => key,
    );
    const operations = new Map(
      together.map(({ subject, fixes }) => [subject, fixes.flatMap((fix) => fix.operations)]),
    );
    const obstacle =
      places.find(({ file }) => file.obstacle)?.file.obstacle ??
      together.find((holder) => holder.obstacle)?.obstacle ??
      pinObstacle(together) ??
      pointerObstacle(together, survey);
    if (obstacle) hold(operations.keys(), obstacle);
    else plan.changes.push({ operations, places });
  }

  for (let { failed } = rewrite(plan.changes); failed.size > 0; { failed } = rewrite(plan.changes)) {
    const fails = ({ places }: FieldChange): boolean => places.some((site) => failed.has(site));
    for (const { operations } of plan.changes.filter(fails)) hold(operations.keys(), ODD_LAYOUT);
    plan.changes = plan.changes.filter((change) => !fails(change));
  }
  return plan;
}
