import { describe, expect, it } from 'vitest';
import { manifestReport } from '../../../../test/support/reports';
import { ofRule, template, templateReport } from '../../../../test/support/template-operator';

const computed = template('apiVersion: {{ .instance.name }}\nkind: A');

describe('template-opaque', () => {
  it.each([
    [template(undefined, { helm: { releaseName: 'a' } }), 1],
    [computed, 1],
    [template('apiVersion: v1\nkind: {{ .instance.name }}'), 0],
  ])('case %#', (object, notes) => {
    expect(ofRule(templateReport([object]), 'template-opaque')).toHaveLength(notes);
  });

  it.each([
    ['apiVersion: v1\nkind: List\nitems:\n- apiVersion: {{ .instance.name }}\n  kind: A', 4],
    ['{"apiVersion": "{{ .instance.name }}", "kind": "A"}', 1],
    ['{{ if true }}apiVersion: {{ .instance.name }}{{ end }}\nkind: A', 1],
    ['apiVersion: v1\nkind: A\n{{ range .parameters }}\n---\n{{ toJson . }}\n{{ end }}', 5],
    ['{{ range .parameters }}\n{{ if . }}{{ continue }}{{ end }}\n---\napiVersion: v1\n{{ end }}', null],
    ['{{ define "a" }}\napiVersion: v1\n{{ end }}\n---\n{{ template "a" . }}', null],
    ['{{ define "a" }}\n{{ .instance.name }}\n{{ end }}\n---\napiVersion: v1', null],
    ['apiVersion: v1\nkind: A\ndata:\n  {{ toJson .parameters }}', null],
  ])('finds what %j leaves unseen at line %s', (text, line) => {
    expect(manifestReport(template(text)).gaps.map(({ message }) => message)).toEqual(
      line === null ? [] : [expect.stringContaining(`line ${line} of spec.gotemplate is computed`)],
    );
  });

  it('a computed apiVersion is a gap only in a file, where the result cannot be read', () => {
    expect([templateReport([computed]).verdict, manifestReport(computed).verdict]).toEqual([
      'ready',
      'incomplete',
    ]);
  });
});
