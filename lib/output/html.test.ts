import { describe, expect, it } from 'vitest';
import { command } from '../../test/support/command';
import { htmlElements, oldCluster, textsOf } from '../../test/support/outputs';
import { liveReport } from '../../test/support/reports';
import { formatHtml } from './html';
import { textOf } from './pieces';

describe('html', () => {
  it('runs nothing and refers to nothing outside itself', async () => {
    const elements = htmlElements((await command(['check', '--demo', '-o', 'html'])).stdout);
    const references = elements.flatMap(({ attributes: { href, src } }) => href ?? src ?? []);
    expect(references).toEqual(elements.flatMap(({ attributes: { id } }) => (id ? `#${id}` : [])));
    expect(textsOf(elements, 'script')).toEqual([]);
    expect(textsOf(elements, 'style').join()).not.toMatch(/url\(|@import/);
    expect(elements.find(({ attributes }) => attributes['http-equiv'])?.attributes.content).toMatch(
      /^default-src 'none'/,
    );
  });

  it('says what was read, when, as whom and with which catalogue', () => {
    const reader = { server: 'https://prod.example', user: 'audit', subject: 'alice' };
    const report = liveReport(
      oldCluster(),
      { from: 'v2.17.0' },
      { reader, namespaces: ['default'], readAt: '2026-03-04T05:06:07.890Z' },
    );
    const releases = [
      { version: 'v2.19.0', date: null, hasSchemas: true, isAdded: false },
      { version: 'v2.21.0', date: null, hasSchemas: true, isAdded: true },
      { version: 'v2.22.0', date: null, hasSchemas: false, isAdded: false },
    ];
    const elements = htmlElements(textOf(formatHtml({ ...report, releases })));
    const values = textsOf(elements, 'dd');
    expect(
      Object.fromEntries(textsOf(elements, 'dt').map((label, index) => [label, values[index]])),
    ).toMatchObject({
      Read: '1 resource',
      'Read at': '2026-03-04 05:06:07 UTC',
      'Read as': 'alice, kubeconfig user audit',
      Server: 'https://prod.example',
      Namespaces: 'default',
      'Shipped with': `aso-ready ${report.tool.version}`,
      Schemas: 'v2.19.0 to v2.21.0',
      'Without schemas': 'v2.22.0',
      'Added locally': 'v2.21.0',
    });
    expect(textsOf(elements, 'td')).toContain('aks');
  });
});
