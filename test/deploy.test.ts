import { readFileSync } from 'node:fs';
import { load } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { managedByOf } from '../lib/model/managed-by';
import { canBeSuspended } from '../lib/model/suspension';
import manifest from '../package.json';
import { formatRoleRules, ROLE_RULES_FILE } from '../scripts/role-rules';
import { catalogue } from './support/fixtures';

const committed = readFileSync(ROLE_RULES_FILE, 'utf8');
const rules = load(committed) as { apiGroups: string[]; resources: string[]; verbs: string[] }[];

describe("the chart's role", () => {
  it('is what `npm run role` makes of the catalogue', () => {
    expect(committed).toBe(formatRoleRules(catalogue));
  });

  it("only reads, and has a wildcard only in ASO's groups", () => {
    for (const { apiGroups, resources, verbs } of rules) {
      expect(verbs).toEqual(['get', 'list', 'watch']);
      expect([...apiGroups, ...resources].join()).not.toMatch(/secrets|configmaps/);
      if ([...apiGroups, ...resources].includes('*')) expect(apiGroups.every(catalogue.hasGroup)).toBe(true);
    }
  });

  it.each([
    'helm.toolkit.fluxcd.io/name',
    'kustomize.toolkit.fluxcd.io/name',
    'argocd.argoproj.io/instance',
    'cluster.x-k8s.io/cluster-name',
  ])('can read the producer that %s names, which a plan suspends', (label) => {
    const [{ group, kind }] = managedByOf({ labels: { [label]: 'a' } }).filter(canBeSuspended);
    expect(rules.find(({ apiGroups }) => apiGroups.includes(group))?.resources).toContain(
      `${kind.toLowerCase()}s`,
    );
  });
});

it("the chart's default image tag is the package's version", () => {
  const chart = load(readFileSync(new URL('../deploy/chart/Chart.yaml', import.meta.url), 'utf8'));
  expect(chart).toMatchObject({ appVersion: manifest.version });
});
