import { describe, expect, it } from 'vitest';
import { managedCluster } from '../../../../test/support/fixtures';
import { brief, liveReport } from '../../../../test/support/reports';

const RULE = 'managed-fields-outdated';
const [OLD, NEW] = ['v1api20231001', 'v1api20240901'];
const WARNS = [`warning ${RULE} v2.18.0 metadata.managedFields`];

const write = (manager: string, version: string, operation = 'Update') => ({
  manager,
  operation,
  apiVersion: `containerservice.azure.com/${version}`,
});
const applied = write('flux', NEW, 'Apply');
const status = { ...write('aso-controller', `${OLD}storage`), subresource: 'status' };
const reportOn = (managedFields: object[], version = NEW, target = 'v2.18.0') =>
  liveReport(managedCluster(version, {}, 'aks', { managedFields }), { from: 'v2.16.0', target });

describe(RULE, () => {
  it.each([
    ["ASO's status entry", reportOn([applied, status]), WARNS],
    ['an annotation', reportOn([applied, write('kubectl-annotate', OLD)]), WARNS],
    ['an earlier applier', reportOn([applied, write('kubectl', OLD, 'Apply')]), WARNS],
    ['nothing applies server-side', reportOn([write('kubectl', NEW), status]), []],
    ['the entry that moves with the manifest', reportOn([write('flux', OLD, 'Apply')], OLD), []],
    ['a removal beyond the target', reportOn([applied, status], NEW, 'v2.17.0'), []],
    ['a Helm release that has yet to move', reportOn([applied, write('helm', OLD), status]), []],
  ])('%s', (_, report, expected) => {
    expect(brief(report, RULE)).toEqual(expected);
  });

  it.each([
    [status, false],
    [write('kubectl', OLD, 'Apply'), true],
  ])("rewrites no other object's sign of a manifest that has yet to move", (entry, isAlone) => {
    const [command] = reportOn([applied, entry]).findings.find(({ rule }) => rule === RULE)!.commands;
    expect(command.includes('metadata.name=aks')).toBe(isAlone);
  });
});
