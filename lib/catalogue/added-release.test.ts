import { describe, expect, it } from 'vitest';
import { gadgetCrd, KEYWORD_SAMPLES } from '../../test/support/every-keyword';
import { validate } from '../engine/validate/validate';
import { withAddedRelease } from './added-release';
import { buildCatalogue } from './builder/build';
import { fieldChanges } from './changelog/field-changes';
import type { GroupFile } from './format';
import { openKinds, type Kind } from './kind';
import { diffSchemas } from './schema-diff';

const FIELDS = ['date', 'defaulted', 'holes', 'open', 'port', 'set'];
const crd = gadgetCrd({
  type: 'object',
  properties: Object.fromEntries(FIELDS.map((name) => [name, KEYWORD_SAMPLES[name][0]])),
});

// What the first release of aso-ready stored for that CRD. Never edit it.
const STORED: GroupFile = JSON.parse(
  '{"formatVersion":1,"kinds":{"Gadget":{"secretFields":{},"versions":{"v1":{"spec":[["v2.23.0",5]]}}}},"schemas":[{"type":"string"},{"type":"object","required":["a"],"fields":{"a":0}},{"type":"array","items":0},{"type":"number","minimum":0,"maximum":1},{},{"type":"object","fields":{"date":0,"defaulted":1,"holes":2,"open":3,"port":4,"set":2}}]}',
);

function kindsOf(release: string, stored?: GroupFile) {
  const { index, groups } = buildCatalogue([{ release, documents: [crd] }]);
  return openKinds({ index, readGroup: (group) => stored ?? groups.get(group)! });
}
const specsOf = ([kind]: Kind[]) =>
  kind.versions
    .get('v1')!
    .specHistory()
    .map(([, spec]) => spec);

describe('a release that was added before every keyword was kept', () => {
  const [whole, basic] = [kindsOf('v2.22.0'), kindsOf('v2.23.0', STORED)];

  it('differs in nothing from the same CRD with every keyword', () => {
    const specs = [...specsOf(whole), ...specsOf(basic)];
    for (const [before, after] of [specs, specs.toReversed()])
      expect([diffSchemas(before, after, ['spec']), fieldChanges(before, after)]).toEqual([[], []]);
  });

  it('accepts and refuses what the release before it does', () => {
    const [before, after] = specsOf(withAddedRelease(whole, basic, 'v2.23.0'));
    const value = { date: 'today', defaulted: {}, holes: [null], open: 0, port: {}, set: ['a', 'a'] };
    expect(validate(value, before).map(({ path }) => path[0])).toEqual(['date', 'open', 'port', 'set']);
    expect(validate(value, after)).toEqual(validate(value, before));
  });
});
