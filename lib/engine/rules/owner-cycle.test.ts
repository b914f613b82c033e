import { describe, expect, it } from 'vitest';
import { roleAssignment } from '../../../test/support/fixtures';
import { brief, manifestReport } from '../../../test/support/reports';

describe('owner-cycle', () => {
  it.each([
    [{ a: 'a' }, 1],
    [{ tail: 'a', a: 'b', b: 'a' }, 1],
    [{ a: 'b', b: 'c' }, 0],
  ])('owners %j', (owners, cycles) => {
    const objects = Object.entries(owners).map(([name, owner]) =>
      roleAssignment(name, { group: 'authorization.azure.com', kind: 'RoleAssignment', name: owner }),
    );
    expect(brief(manifestReport(objects))).toEqual(Array(cycles).fill('warning owner-cycle null spec.owner'));
  });
});
