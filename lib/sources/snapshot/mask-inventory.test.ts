import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { catalogue, operators, PASSWORD } from '../../../test/support/fixtures';
import { buildReport } from '../../engine/report/build';
import { readDemo } from '../../operators/demo';
import { inventoriesOf } from '.';
import { parseSnapshot } from './parse';
import { formatSnapshot, takeSnapshot } from './write';

const textOf = (name: string) => readFileSync(new URL(name, import.meta.url), 'utf8');
const sample = (name: string) => parseSnapshot(textOf(name), operators);

it('masks what an earlier release left in a snapshot, and keeps its verdict and its ids', () => {
  const snapshot = sample('less-masked.sample.json');
  const opened = inventoriesOf(snapshot, operators);
  expect(textOf('less-masked.sample.json').match(/planted/g)).toHaveLength(4);
  expect(JSON.stringify(opened)).not.toContain('planted');

  const [then, now] = [snapshot.sources.map((source) => ({ ...source, installations: {} })), opened].map(
    (sources) => {
      const { verdict, findings, resources } = buildReport(sources, {}, operators);
      return [verdict, findings.map(({ id }) => id), resources.map(({ id }) => id)];
    },
  );
  expect(now).toEqual(then);
});

it("masks a stored condition's message", () => {
  const snapshot = sample('version-1.sample.json');
  const [resource] = snapshot.sources[0].resources;
  const message = `ERROR CODE: PasswordTooWeak ${PASSWORD}`;
  resource.health = { state: 'error', reason: 'PasswordTooWeak', message };
  resource.document.status = { conditions: [{ message }] };
  const [opened] = inventoriesOf(snapshot, operators)[0].resources;
  expect(opened.health?.message).toBe('ERROR CODE: PasswordTooWeak <masked>');
  expect(JSON.stringify(opened)).not.toContain(PASSWORD);
});

it('masks an address in a stored entry of `gaps`, and keeps the words around it', () => {
  const snapshot = sample('version-1.sample.json');
  const gap = (query: string) => ({
    reason: 'unreadable' as const,
    subject: 'secrets.yaml:3',
    message: `git.example/a?${query} was not read.`,
  });
  snapshot.sources[0].gaps = [gap(`token=${PASSWORD}`)];
  expect(inventoriesOf(snapshot, operators)[0].gaps).toEqual([gap('<masked>')]);
});

it('changes nothing in a snapshot of today, of either operator', () => {
  const demo = readDemo(catalogue);
  const snapshot = parseSnapshot(formatSnapshot(takeSnapshot([demo], operators)), operators);
  expect(snapshot.formatVersion).toBe(3);
  expect(inventoriesOf(snapshot, operators)).toEqual([demo]);
});

it("keeps a user's key that format 1 had as a name of its own, and masks the installation and the details", () => {
  const stored = JSON.parse(textOf('version-1.sample.json'));
  const [source] = stored.sources;
  const [resource] = source.resources;
  const secret = `password=${PASSWORD}`;
  const producers = [{ tool: 'helm', group: '', kind: 'Helm release', name: secret, namespace: null }];
  const deployment = { namespace: 'aso', image: null, labels: {}, crdPattern: null, crdManagement: null };
  source.installation = {
    signs: [],
    crds: null,
    operators: [
      { ...deployment, settings: {}, hasRollingUpdate: true, isServerSideApplied: false, producers },
    ],
    webhookServices: [],
    caBundleLength: 0,
    capzSign: null,
    leftovers: [],
    namespacePolicies: { producers: 'skip', signs: secret },
  };
  resource.lifecycle.credentialFrom = secret;
  resource.lines = { demand: 3 };
  resource.document.metadata.labels = { producers: 'a' };

  const [opened] = inventoriesOf(parseSnapshot(JSON.stringify(stored), operators), operators);
  expect(opened.installations.aso).toMatchObject({
    operators: [{ managedBy: [{ name: '<masked>' }] }],
    namespacePolicies: { producers: 'skip', signs: '<masked>' },
  });
  expect(opened.resources[0]).toMatchObject({
    details: { credentialFrom: '<masked>' },
    lines: { demand: 3 },
    document: { metadata: { labels: { producers: '<masked>' } } },
  });
  expect(JSON.stringify(opened)).not.toContain(PASSWORD);
});
