import { dump } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { catalogue, managedCluster, operators, resourceGroup } from '../../../test/support/fixtures';
import { apiThrough } from '../../../test/support/views';
import { readDemo } from '../../operators/demo';
import { checkManifest } from '../manifest/check';
import { inOwnProcess, type RunCheck } from '../manifest/process';
import { openStore } from '../store';

const demo = readDemo(catalogue);
const store = await openStore([{ ...demo, isFixed: true, read: async () => [demo] }], {}, operators);
const inProcess: RunCheck = async ({ text, options }) =>
  JSON.stringify(await checkManifest(text, options, operators));

const GROUP = dump(resourceGroup());
const OLD = `# AKS\n${dump(managedCluster('v1api20231001'))}`;

function poster(runCheck = inProcess) {
  const { request } = apiThrough(async ({ headers }) => {
    const name = headers.get('Viewer');
    return { store, viewer: name ? { name, groups: [], hasGroupOverage: false, expiresAt: null } : null };
  }, runCheck);
  return (body: string | Uint8Array<ArrayBuffer>, headers = {}, query = 'from=2.16&target=2.20') =>
    request(`manifest?${query}`, {
      method: 'POST',
      body,
      headers: { 'Content-Type': 'application/yaml', ...headers },
    });
}

const check = async (body: string | Uint8Array<ArrayBuffer>) => (await poster()(body)).json();

describe('a pasted manifest', () => {
  it.each([
    ['as it is', OLD],
    ['with a BOM and CRLF', `\ufeff${OLD.replaceAll('\n', '\r\n')}`],
    ['in UTF-16', Buffer.from(`\ufeff${OLD}`, 'utf16le')],
  ])('has its finding at its line, and a fixed form with its comment, %s', async (_, body) => {
    const { verdict, findings, fixed, fixSummary } = await check(body);
    expect(verdict).toBe('blocked');
    expect(findings.items[0]).toMatchObject({
      rule: 'version-removed',
      location: { line: 2 },
      isFixed: true,
    });
    expect(fixed.yaml.replaceAll('\r', '')).toBe(OLD.replace('v1api20231001', 'v1api20240901'));
    expect([fixed.verdict, fixSummary]).toEqual(['ready', expect.stringContaining('if Helm applies')]);
  });

  it.each([
    ['nothing', '', 'nothing-read'],
    ['broken YAML', `${GROUP}---\n${OLD}  : [`, 'parse-error'],
    [
      'an object that would need a build',
      `${GROUP}---\n${dump({ apiVersion: 'kustomize.toolkit.fluxcd.io/v1', kind: 'Kustomization', metadata: { name: 'apps' }, spec: { path: './' } })}`,
      'unrendered-template',
    ],
  ])('is never ready with %s', async (_, body, reason) => {
    const { verdict, gaps } = await check(body);
    expect([verdict === 'ready', gaps.items.map((gap: { reason: string }) => gap.reason)]).toEqual([
      false,
      [reason],
    ]);
    expect(JSON.stringify(gaps)).not.toContain('stdin');
  });

  it.each([
    [403, { 'Sec-Fetch-Site': 'same-site' }, undefined],
    [415, { 'Content-Type': 'text/plain' }, undefined],
    [400, {}, 'from=soon'],
  ])('is refused with %i for %j', async (status, headers, query) => {
    expect((await poster()(GROUP, headers, query)).status).toBe(status);
  });

  it('is refused past its size, and past the rate of its viewer alone', async () => {
    const post = poster(async () => '{}');
    expect((await post('#'.repeat(2 ** 20 + 1))).status).toBe(413);
    const statuses = [];
    for (let turn = 0; turn < 21; turn += 1) statuses.push((await post(GROUP, { Viewer: 'ann' })).status);
    expect(statuses).toEqual([...Array(20).fill(200), 429]);
    expect((await post(GROUP, { Viewer: 'bo' })).status).toBe(200);
  });

  it('waits for that of another viewer, but not for a second of its own', async () => {
    let finish: (answer: string) => void;
    const answer = new Promise<string>((resolve) => (finish = resolve));
    const post = poster(() => answer);
    const [first, other] = [post(GROUP, { Viewer: 'ann' }), post(GROUP, { Viewer: 'bo' })];
    expect((await post(GROUP, { Viewer: 'ann' })).status).toBe(503);
    finish!('{}');
    expect([(await first).status, (await other).status]).toEqual([200, 200]);
  });

  it('ends a check that never does', async () => {
    const response = await poster(inOwnProcess(['--eval', 'for (;;);'], 0.2))(GROUP);
    expect(response.status).toBe(422);
  });
});
