import { readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import {
  catalogue,
  inGroup,
  managedCluster,
  manifest,
  roleAssignment,
  SUBSCRIPTION,
  windowsProfile,
} from '../../test/support/fixtures';
import { manifestReport } from '../../test/support/reports';
import { BUNDLES, hasReferenceData } from '../../test/support/upstream';
import { noteOnError } from '../engine/rules/support/notes';
import { liveVersionErrors } from '../engine/validate/version-errors';
import { schemaAt } from '../model/schema';
import { formatPath, parsePattern } from '../model/util/field-path';
import { CATALOGUE_FOLDER } from '../operators/aso/catalogue';
import * as asoRules from '../operators/aso/rules';
import { valueAtRelease } from './kind';
import { changeSchema, noteFilesSchema } from './note-files';
import { changesIn, type ChangeNote } from './notes';
import { changesOf } from './spec-history';

const { changes, operator, retirements } = catalogue.notes;

it('the files of the notes fit their formats', () => {
  const read = (name: string) =>
    JSON.parse(readFileSync(path.join(CATALOGUE_FOLDER, 'notes', `${name}.json`), 'utf8'));
  const files = Object.fromEntries(Object.keys(noteFilesSchema.shape).map((name) => [name, read(name)]));
  expect(noteFilesSchema.parse(files)).toEqual(files);
  expect(changeSchema.array().parse(changesIn(files.beta4))).toEqual(changesIn(files.beta4));
});

const SCHEMA_CHANGES = {
  'field-removed': 'removed',
  'field-retyped': 'retyped',
  'field-required': 'required',
  'value-rejected': 'limited',
};

/** What a note says, that the schemas do not show in its release. */
function unfounded(note: ChangeNote): string[] {
  if (note.change === 'prefix-removed') {
    const named = catalogue.kinds
      .flatMap((kind) => [...kind.versions.values()])
      .filter(({ name }) => name.startsWith(note.prefix));
    return named.length > 0 && named.every(({ served }) => served.until === note.release)
      ? []
      : [note.prefix];
  }
  return note.kinds.flatMap((name) => {
    const kind = catalogue.kind({ group: note.group, kind: name });
    if (!kind) return name;
    if (note.change === 'kind-removed') return kind.served.until === note.release ? [] : name;
    if (note.change === 'version-removed')
      return note.versions.filter((version) => kind.versions.get(version)?.served.until !== note.release);

    const versions = [...kind.versions.values()];
    const shown =
      note.change === 'status-removed'
        ? versions.flatMap((version) =>
            version.removedStatus().flatMap(([release, paths]) => (release === note.release ? paths : [])),
          )
        : versions
            .flatMap((version) => changesOf(kind, version))
            .filter(
              ({ release, change }) => release === note.release && change === SCHEMA_CHANGES[note.change],
            )
            .map(({ pattern }) => formatPath(pattern));
    const newNames =
      'renamedTo' in note
        ? note.paths.map((path) => [...parsePattern(path).slice(1, -1), note.renamedTo!])
        : [];
    return [
      ...note.paths.filter((path) => !shown.includes(path)),
      ...newNames
        .filter(
          (path) =>
            !versions.some((version) =>
              schemaAt(valueAtRelease(version.specHistory(), note.release) ?? {}, path),
            ),
        )
        .map(formatPath),
    ];
  });
}

describe('the notes', () => {
  it('name only kinds, versions and paths that the schemas change in that release', () => {
    expect(changes.flatMap(unfounded)).toEqual([]);
  });

  it('would not get away with a wrong path, or a wrong release', () => {
    const note = changes.find(({ release }) => release === 'v2.8.0')!;
    const wrong = [
      { ...note, paths: ['spec.properties.windowsProfile.adminPassword'] },
      { ...note, release: 'v2.9.0' },
    ];
    expect(wrong.flatMap(unfounded)).toHaveLength(2);
  });

  it('name only known releases, rules and retiring versions, each with a link upstream', () => {
    const releases = catalogue.releases.map(({ version }) => version);
    const rules = Object.values(asoRules).map(({ id }) => id);
    const upstream = /^https:\/\/(azure\.github\.io|github\.com\/Azure)\/azure-service-operator\//;
    expect(
      [...changes, ...operator].filter(
        ({ release, link }) => !releases.includes(release) || !upstream.test(link),
      ),
    ).toEqual([]);
    expect(operator.filter(({ rule }) => rule && !rules.includes(rule))).toEqual([]);
    for (const { group, kinds, versions = [] } of retirements) {
      for (const kind of kinds)
        expect([...catalogue.kind({ group, kind })!.versions.keys()]).toEqual(
          expect.arrayContaining(versions),
        );
    }
  });

  it('cover every removal of an API version', () => {
    const unnoted = catalogue.kinds.flatMap((kind) =>
      [...kind.versions.values()]
        .filter(({ name, served }) => served.until && !name.endsWith('storage'))
        .flatMap((version) => liveVersionErrors(kind, version, 'manifest'))
        .filter((error) => !noteOnError(catalogue, kind, error)?.summary),
    );
    expect(unnoted).toEqual([]);
  });

  it.skipIf(!hasReferenceData)(
    "give each row of upstream's table for beta.4 its category and new name",
    () => {
      const loose = (text = '') => text.toLowerCase().replace(/[^a-z]/g, '');
      const rows = readFileSync(path.join(BUNDLES, '..', 'beta4-changes.tsv'), 'utf8')
        .trim()
        .split('\n')
        .slice(1);
      const missing = rows.filter((row) => {
        const [, kind, property, change, category] = row.split('\t');
        const field = loose(
          property
            .replace(/\.Properties$/, '')
            .split('.')
            .at(-1),
        );
        return !changes.some(
          (note) =>
            'category' in note &&
            note.category === category &&
            note.kinds.some((name) => loose(name) === loose(kind)) &&
            note.paths.some((path) => loose(path).includes(field)) &&
            (!change.startsWith('Renamed') || loose(note.renamedTo) === loose(change.split(' ').at(-1))),
        );
      });
      expect([rows.length, missing]).toEqual([109, []]);
    },
  );
});

describe('a finding', () => {
  it.each([
    [
      'a documented change',
      managedCluster('v1api20231001', windowsProfile()),
      'v2.7.0',
      'v2.8.0',
      { documented: true, link: expect.stringContaining('breaking-changes-v2.8.0/') },
    ],
    [
      'an undocumented one',
      inGroup('compute/v1api20200930/Snapshot', 's', {
        creationData: { createOption: 'Empty' },
        diskState: 'Unattached',
      }),
      'v2.15.0',
      'v2.16.0',
      { documented: false, summary: expect.any(String) },
    ],
    [
      'one of beta.4',
      manifest('storage/v1beta20210401/StorageAccountsBlobService', 'b', { owner: { name: 'a' }, tags: {} }),
      'v2.0.0-beta.3',
      'v2.0.0-beta.4',
      { category: 'Unused' },
    ],
    [
      'one that has no note',
      inGroup('cdn/v1beta20210601/Profile', 'p', { identity: { type: 'None' } }),
      'v2.0.0-beta.1',
      'v2.0.0-beta.2',
      { documented: false, summary: null },
    ],
  ])('on %s stands alone, and carries what is known of it', (_, object, from, target, note) => {
    expect(
      manifestReport(object, { from, target }).findings.filter(({ release }) => release === target),
    ).toMatchObject([{ note }]);
  });

  it('on a renamed field gives the new name as its fix', () => {
    const object = roleAssignment(
      'role',
      { armId: SUBSCRIPTION },
      { delegatedManagedIdentityResourceId: 'id' },
    );
    expect(manifestReport(object, { from: 'v2.8.0' }).findings[0].remedy).toMatch(
      /^Move it to delegatedManagedIdentityResourceReference/,
    );
  });
});
