import { describe, expect, it } from 'vitest';

import { controller, ofRule, templateReport } from '../../../../test/support/template-operator';

describe('floating-tag', () => {
  it.each([
    [':v0.0.7', '0.0.8', 0, 'v0.0.7', []],
    [':v0.0.7@sha256:abc', null, 0, 'v0.0.7', []],
    [':latest@sha256:abc', '0.0.8', 0, 'v0.0.8', []],
    ['@sha256:abc', null, 0, null, ['installed-unknown']],
    [':latest', '0.0.8', 1, 'v0.0.8', []],
    [':v0.0', null, 1, null, ['installed-unknown']],
    ['', '0.1.0', 1, null, ['installed-unknown']],
    [':v0.0.9', null, 0, 'v0.0.9', ['no-schemas']],
  ])('the image %j with chart %s', (tag, chart, warnings, installed, gaps) => {
    const report = templateReport(
      [],
      {},
      controller(tag, chart ? { 'helm.sh/chart': `template-operator-v2-${chart}` } : {}),
    );
    expect(ofRule(report, 'floating-tag').map(({ severity }) => severity)).toEqual(
      Array(warnings).fill('warning'),
    );
    expect([report.sources[0].operators[1].installed, report.gaps.map(({ reason }) => reason)]).toEqual([
      installed,
      gaps,
    ]);
  });
});
