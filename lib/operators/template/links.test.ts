import { describe, expect, it } from 'vitest';
import {
  inGroup,
  operators,
  resourceGroup,
  storageAccount,
  type Manifest,
} from '../../../test/support/fixtures';
import { named } from '../../../test/support/reports';
import {
  branches,
  instance,
  renderedBy,
  template,
  templateInventory,
  templateReport,
} from '../../../test/support/template-operator';
import { buildReport } from '../../engine/report/build';
import { INSTANCE } from './keys';

const treeOf = (...objects: Manifest[]) => branches(templateReport(objects));
const account = storageAccount('files', {}, renderedBy());

describe('the tree of a rendering', () => {
  it('keeps a resource under an owner of the same rendering, and what others made under that', () => {
    const group = resourceGroup('rg', renderedBy());
    expect(
      treeOf(template(''), instance([group, account]), group, account, storageAccount('byhand')).slice(-2),
    ).toEqual(['bucket > photos > rg > byhand', 'bucket > photos > rg > files']);
  });

  it('moves one with an outside owner under its instance, and changes neither its owner nor its ARM path', () => {
    const report = templateReport([template(''), instance([account]), resourceGroup(), account]);
    const { owner, impliedArmId } = named(templateReport([resourceGroup(), account]), 'files');
    expect(branches(report)).toContain('bucket > photos > files');
    expect(named(report, 'files')).toMatchObject({ owner, impliedArmId, ownedBy: named(report, 'rg').id });
  });

  it("believes the instance's list, and not a copied label", () => {
    const unlabelled = storageAccount('plain');
    const report = templateReport([template(''), instance([unlabelled]), unlabelled, account]);
    expect(branches(report)).toEqual(['bucket', 'bucket > photos', 'bucket > photos > plain', 'files']);
    expect(['plain', 'files'].map((name) => named(report, name).producer?.name)).toEqual([
      'photos',
      undefined,
    ]);
  });

  it('believes the label where the list is full', () => {
    const full = instance(Array.from({ length: 500 }, (_, index) => storageAccount(`gone${index}`)));
    expect(treeOf(template(''), full, account)).toContain('bucket > photos > files');
  });

  it('follows a reference across namespaces, and shows a Template that is missing', () => {
    const elsewhere = template('', {}, { namespace: 'shared' });
    const referring = instance([], { templateRef: { name: 'bucket', namespace: 'shared' } });
    expect(treeOf(elsewhere, referring)).toContain('bucket > photos');
    expect(named(templateReport([elsewhere, instance()]), 'photos').owner.state).toBe('missing');
  });

  it('ends where an instance renders its own Template', () => {
    const report = templateReport([template(''), instance([template(''), instance()])]);
    expect([branches(report).length, report.findings.map(({ rule }) => rule)]).toEqual([2, ['alpha-api']]);
  });

  it.each([
    [{ unread: [{ ...INSTANCE, namespace: null }] }, true],
    [{ namespaces: ['other'] }, true],
    [{}, false],
  ])('warns of pruning only where the instance that labels name could not be read: %j', (scope, warns) => {
    const cluster = inGroup('containerservice/v1api20231001/ManagedCluster', 'aks', {}, renderedBy());
    const { findings } = buildReport([{ ...templateInventory([cluster]), ...scope }], {}, operators);
    const { remedy } = findings.find(({ rule }) => rule === 'version-removed')!;
    expect(remedy.includes('deletes what a Template stops rendering')).toBe(warns);
  });

  it('points a finding on a rendered resource at the Template', () => {
    const cluster = inGroup('containerservice/v1api20231001/ManagedCluster', 'aks', {}, renderedBy());
    const report = templateReport([template(''), instance([cluster]), cluster]);
    expect(report.findings.find(({ rule }) => rule === 'version-removed')).toMatchObject({
      resource: named(report, 'aks').id,
      fixIn: named(report, 'bucket').id,
      remedy: expect.stringContaining('Template default/bucket'),
    });
  });
});
