import { describe, expect, it } from 'vitest';
import { findingsOf, inventoryOf } from '../../../../test/support/clusters';
import {
  operators,
  PASSWORD,
  resourceGroup,
  storageAccount,
  type Manifest,
} from '../../../../test/support/fixtures';
import { buildDiff } from '../../../engine/diff/build';

const [RULE, release] = ['resource-failing', 'v2.17.0'];

function doing(object: Manifest, severity: string, reason: string, message = 'Why.') {
  return {
    ...object,
    status: {
      conditions: [{ type: 'Ready', status: severity ? 'False' : 'True', severity, reason, message }],
    },
  };
}
const ready = doing(resourceGroup(), '', 'Succeeded');
const refused = doing(resourceGroup(), 'Warning', 'AuthorizationFailed');
const waiting = (name: string) => doing(storageAccount(name), 'Warning', 'WaitingForOwner');

describe('resource-failing', () => {
  it.each([
    ['an error', [doing(resourceGroup(), 'Error', 'LocationNotAvailable')], ['failing']],
    [
      'an owner that fails, and the children that wait for it',
      [refused, waiting('a'), waiting('b')],
      ['failing'],
    ],
    ['a child whose owner is missing', [waiting('a')], ['ownerMissing']],
    [
      'an owner in progress, and its child',
      [doing(resourceGroup(), 'Info', 'Reconciling'), waiting('a')],
      [],
    ],
    ['a wait for Azure', [doing(resourceGroup(), 'Warning', 'ReconciliationBlocked')], []],
    ['one that is ready, and one with no status yet', [ready, storageAccount()], []],
  ])('checks %s', (_, objects, messageIds) => {
    expect(findingsOf(RULE, { release, objects }).map(({ messageId }) => messageId)).toEqual(messageIds);
  });

  it('does not call an owner missing that could not be listed', () => {
    const inventory = { unread: [{ group: 'resources.azure.com', kind: 'ResourceGroup', namespace: null }] };
    expect(findingsOf(RULE, { release, objects: [waiting('a')], inventory })).toMatchObject([
      { messageId: 'ownerUnseen' },
    ]);
  });

  it('gives the cause, masked', () => {
    const message = `PUT failed\n--------\nERROR CODE: InvalidRequest\n"password": "${PASSWORD}"`;
    const [finding] = findingsOf(RULE, {
      release,
      objects: [doing(resourceGroup(), 'Error', 'InvalidRequest', message)],
    });
    expect(finding).toMatchObject({
      severity: 'warning',
      message: expect.stringContaining('InvalidRequest'),
    });
    expect(finding.evidence).toContain('ERROR CODE: InvalidRequest <masked>');
    expect(JSON.stringify(finding)).not.toContain(PASSWORD);
  });

  it.each([
    ['was ready', [ready], ['unready'], []],
    ['is new', [], ['added'], [RULE]],
    ['failed before', [refused], [], []],
  ])('is told once by diff, of a resource that %s', (_, before, changes, findings) => {
    const [old, current] = [before, [refused]].map((objects) =>
      inventoryOf({ release, objects, crds: { 'resources/ResourceGroup': null } }),
    );
    const [source] = buildDiff([old], [current], {}, operators).sources;
    const told = source.changes.map(({ change }) => change).filter((change) => change !== 'not-reconciled');
    expect([told, source.findings.new.map(({ rule }) => rule)]).toEqual([changes, findings]);
  });
});
