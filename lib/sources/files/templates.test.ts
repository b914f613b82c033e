import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { operators, resourceGroup } from '../../../test/support/fixtures';
import { checkFiles, yaml } from '../../../test/support/repository';
import { scanFile } from './scan';

const OLD = 'containerservice.azure.com/v1api20231001';
const body = `metadata:
  name: {{ include "chart.name" . }}
  labels:
    {{- include "chart.labels" . | nindent 4 }}
spec:
  owner:
    name: {{ .Values.group | quote }}
`;
const withGroup = (files: Record<string, string>) => checkFiles({ 'rg.yaml': resourceGroup(), ...files });

describe('an unrendered template', () => {
  it.each([
    ['a.yaml', `apiVersion: ${OLD}\nkind: ManagedCluster\n${body}`, 1],
    [
      'a.yaml',
      `{{- range .Values.clusters }}\n---\nkind: ManagedCluster # AKS\napiVersion: "${OLD}"\n${body}{{- end }}\n`,
      4,
    ],
    ['_a.tpl', `{{- define "lib.aks" -}}\r\napiVersion: ${OLD}\r\nkind: ManagedCluster\r\n{{- end }}\r\n`, 2],
    [
      'a.yaml',
      `{{- if .Values.old }}\napiVersion: ${OLD}\n{{- else }}\napiVersion: containerservice.azure.com/v1api20240901\n{{- end }}\nkind: ManagedCluster\n${body}`,
      2,
    ],
    ['a.yaml', `{{ if .Values.on }}apiVersion: ${OLD}\nkind: ManagedCluster\n${body}{{ end }}`, 1],
    [
      'a.yaml',
      `apiVersion: example.org/v1\nkind: Box\n${body}  resources:\n    - apiVersion: ${OLD}\n      kind: ManagedCluster\n      spec: {{ .Values.spec }}\n`,
      11,
    ],
    [
      'a.yaml',
      `apiVersion: ${OLD}\nkind: ManagedCluster\nmetadata:\n  name: "{{ .Release.Name }}"\nspec: { location: a, owner: { name: rg } }\n`,
      1,
    ],
  ])('has its literal version checked, and the rest is a gap: %s %#', async (file, text, line) => {
    const { findings, gaps, messages } = await withGroup({ [file]: text });
    expect(findings).toEqual([`blocker version-removed apiVersion ${file}:${line}`]);
    expect(gaps).toEqual([expect.stringContaining(`unrendered-template ${file}:`)]);
    expect(messages).toContain('Name the folder of its chart');
  });

  it.each([
    [
      'its version in the values',
      `apiVersion: containerservice.azure.com/{{ .Values.version }}\nkind: ManagedCluster\n${body}`,
    ],
    ['its whole apiVersion in the values', `apiVersion: {{ .Values.api }}\nkind: ManagedCluster\n${body}`],
    ['its kind in the values too', `apiVersion: {{ .api }}\nkind: {{ .kind }}\n${body}`],
    ['its body in the values too', 'apiVersion: {{ .api }}\nkind: {{ .kind }}\n{{ toYaml .body }}\n'],
    [
      'an include after another object',
      'apiVersion: v1\nkind: ConfigMap\n---\n{{ include "library.database" . }}\n',
    ],
    [
      'an object of another operator',
      `apiVersion: templates.v2.stakater.com/v2alpha1\nkind: Template\n${body}`,
    ],
    ['only an include', '{{- include "library.database" . }}\n'],
    [
      'a version that lasts',
      `apiVersion: containerservice.azure.com/v1api20240901\nkind: ManagedCluster\n${body}`,
    ],
    [
      'the old version in comments',
      `{{/*\napiVersion: ${OLD}\nkind: ManagedCluster\n*/}}\n# apiVersion: ${OLD}\n# kind: ManagedCluster\n${body}`,
    ],
  ])('is a gap and no more with %s', async (_, text) => {
    const { code, findings, gaps } = await withGroup({ 'a.yaml': text });
    expect([code, findings, gaps.map((gap) => gap.split(':')[0])]).toEqual([
      2,
      [],
      ['unrendered-template a.yaml'],
    ]);
  });

  it.each([
    ['a.yaml', `apiVersion: apps/v1\nkind: Deployment\n${body}`],
    ['a.yaml', 'apiVersion: {{ include "apps.version" . }}\nkind: Deployment\nmetadata:\n  name: a\n'],
    ['a.yaml', 'apiVersion: v1\nkind: Pod\nref:\n  apiVersion: {{ .api }}\n  kind: {{ .kind }}\n  name: a\n'],
    ['_helpers.tpl', '{{- define "chart.name" -}}\n{{ .Chart.Name | trunc 63 }}\n{{- end }}\n'],
    ['a.yaml', yaml({ ...resourceGroup('b'), spec: { location: 'a', tags: { text: '{{ $labels.pod }}' } } })],
  ])('is no gap where it holds nothing of ours, or is no template: %s %#', async (file, text) => {
    expect((await withGroup({ [file]: text })).code).toBe(0);
  });

  it('never makes the reader throw', () => {
    const pieces = [
      '{{',
      '}}',
      '{{/*',
      '*/}}',
      '${',
      '}',
      '\n',
      '\r\n',
      '  ',
      '- ',
      '---',
      ': ',
      '|',
      '"',
      '#',
      '[',
      '&a ',
      '*a',
      '<<',
    ];
    const words = [`apiVersion: ${OLD}`, 'kind: ManagedCluster', 'spec:', 'patches:', 'if', 'end'];
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...pieces, ...words), { maxLength: 40, size: 'max' }), (parts) => {
        const text = parts.join('');
        for (const found of scanFile(text, 'a.yaml', operators).objects)
          expect(found.lineOf(['spec'])).toBeLessThanOrEqual(text.split('\n').length);
      }),
      { seed: 4, numRuns: 3000 },
    );
  });
});
