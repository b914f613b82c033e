import { describe, expect, it } from 'vitest';
import { manifestReport } from '../../../../test/support/reports';
import {
  instance,
  ofRule,
  releases,
  template,
  templateReport,
} from '../../../../test/support/template-operator';

const parameters = [
  { name: 'm', type: 'object', value: { there: { deep: 1 } } },
  { name: 'optional' },
  { name: 'none', type: 'array' },
  { name: 'ports', value: [{ name: 'a', tls: true }, { name: 'b' }] },
  { name: 'given', type: 'object', required: true },
];

function findings(body: string, instances = [instance()], options = {}) {
  return ofRule(templateReport([template(body, { parameters }), ...instances], options), 'missing-key');
}

const outcome = (...args: Parameters<typeof findings>) =>
  findings(...args)
    .map(({ severity }) => severity)
    .join() || 'silent';

describe('missing-key', () => {
  describe.each([
    ['straight from the data', '.parameters.m', 'blocker'],
    ['through a variable', '$m', 'warning'],
  ])('a map without x, read %s', (_, map, failure) => {
    it.each([
      ['{{ $m.x }}', failure],
      ['{{ $m.x | default "d" }}', failure],
      ['{{ default "d" $m.x }}', failure],
      ['{{ if $m.x }}{{ end }}', failure],
      ['{{ with $m.x }}{{ end }}', failure],
      ['{{ range $m.x }}{{ end }}', failure],
      ['{{ (index $m "x").y }}', failure],
      ['{{ index $m "x" "y" }}', failure],
      ['{{ index $m "x" }}', 'silent'],
      ['{{ index $m "x" | default "d" }}', 'silent'],
      ['{{ get $m "x" }}', 'silent'],
      ['{{ dig "x" "y" "d" $m }}', 'silent'],
      ['{{ if hasKey $m "x" }}{{ $m.x }}{{ end }}', 'silent'],
      ['{{ if false }}{{ $m.x }}{{ end }}', 'silent'],
      ['{{ if true }}{{ else }}{{ $m.x }}{{ end }}', 'silent'],
    ])('%s: %s', (body, expected) => {
      expect(outcome(`{{ $m := .parameters.m }}${body.replaceAll('$m', map)}`)).toBe(expected);
    });
  });

  it.each([
    ['{{ .parameters.undeclared }}', 'blocker'],
    ['{{- $.parameters.undeclared -}}', 'blocker'],
    ['{{ .parameters.optional.x }}', 'blocker'],
    ['{{ .instance.labels.team }}', 'blocker'],
    ['{{ and .parameters.x true }}', 'blocker'],
    ['{{ if .parameters.optional }}{{ .parameters.x }}{{ end }}', 'warning'],
    ['{{ and .parameters.optional .parameters.x }}', 'warning'],
    ['{{ with .parameters.m }}{{ .x }}{{ end }}', 'warning'],
    ['{{ with .parameters.m }}{{ .parameters.optional }}{{ end }}', 'warning'],
    ['{{ range .parameters.ports }}{{ .tls }}{{ end }}', 'warning'],
    ['{{ if hasKey .parameters.m "x" }}{{ else }}{{ .parameters.m.x }}{{ end }}', 'warning'],
    ['{{ if hasKey .parameters.m "there" }}{{ .parameters.m.there.x }}{{ end }}', 'warning'],
    ['{{ if or (hasKey .parameters "x") true }}{{ .parameters.x }}{{ end }}', 'warning'],
    ['{{ $_ := set .parameters "x" 1 }}{{ .parameters.x }}', 'warning'],
    ['{{ $m := .parameters.m }}{{ if f }}{{ $m = f }}{{ end }}{{ $m.there }}', 'warning'],
    ['{{ define "a" }}{{ .parameters.x }}{{ end }}{{ template "a" . }}', 'warning'],
    ['{{ .cluster.name }}', 'warning'],
    ['{{ (fromJson .parameters.optional).x }}', 'warning'],
    ['{{ .parameters.optional }} {{ .parameters.m.there.deep }} {{ .instance.namespace }}', 'silent'],
    [
      '{{ with .parameters.m }}{{ .there }}{{ $.parameters.optional }}{{ else }}{{ .instance.name }}{{ end }}',
      'silent',
    ],
    ['{{ range $i, $port := .parameters.ports }}{{ $port.name }}{{ .name }}{{ end }}', 'silent'],
    ['{{ range .parameters.ports }}{{ if hasKey . "tls" }}{{ .tls }}{{ end }}{{ end }}', 'silent'],
    ['{{ range .parameters.none }}{{ .x }}{{ end }}', 'silent'],
    ['{{ if and (hasKey .parameters "x") .parameters.x }}{{ .parameters.x.y }}{{ end }}', 'silent'],
    ['{{ if not (hasKey .parameters "x") }}{{ else }}{{ .parameters.x }}{{ end }}', 'silent'],
    ['{{ if not (hasKey .parameters "x") }}{{ fail "no" }}{{ end }}{{ .parameters.x }}', 'silent'],
    ['{{ with index .parameters "x" }}{{ .y }}{{ end }}', 'silent'],
    ['{{ $d := dict "a" 1 }}{{ $d.a }} {{ now.Year }} {{ (genCA "a" 1).Cert }}', 'silent'],
    ['{{/* .parameters.x */}} .parameters.x {{ "{{ .parameters.x }}" }}', 'silent'],
    ['{{ define "unused" }}{{ .x }}{{ end }}', 'silent'],
  ])('%s: %s', (body, expected) => {
    expect(outcome(body)).toBe(expected);
  });

  it.each([
    ['m', { value: '{"x": 1}' }, 'silent'],
    ['given', { value: '{"x": 1}' }, 'silent'],
    ['given', { value: '{"y": 1}' }, 'blocker'],
    ['m', { valueFrom: { secretKeyRef: { name: 'a', key: 'b' } } }, 'warning'],
  ])('goes by what an instance gives %s: %j', (name, override, expected) => {
    expect(
      outcome(`{{ .parameters.${name}.x }}`, [instance([], { parameters: [{ name, ...override }] })]),
    ).toBe(expected);
  });

  it("goes by each instance's labels", () => {
    const labelled = instance([], {}, { name: 'labelled', labels: { team: 'a' } });
    const cases = [[labelled], [labelled, instance()], []];
    expect(cases.map((instances) => outcome('{{ .instance.labels.team }}', instances))).toEqual([
      'silent',
      'blocker',
      'warning',
    ]);
  });

  it('only warns below the strict release, unless it fails there too', () => {
    const bodies = ['{{ .parameters.x }}', '{{ index .parameters "x" "y" }}'];
    expect(bodies.map((body) => outcome(body, [], releases('v0.0.7', 'v0.0.7')))).toEqual([
      'warning',
      'blocker',
    ]);
  });

  it.each([
    ['.parameters.x', 'get .parameters "x"'],
    ['.parameters.m.x', 'dig "m" "x" "" .parameters'],
    ['.instance.labels.team', 'index .instance.labels "team" | default ""'],
  ])('gives the line of %s, a safe form, and says that the release is unconfirmed', (read, safe) => {
    const [{ message, remedy, release }] = findings(`a\nb: {{ ${read} }}`);
    expect([message, release]).toEqual([
      expect.stringMatching(/line 2 of spec.gotemplate.*unconfirmed/),
      'v0.0.8',
    ]);
    expect([remedy, outcome(`{{ (${safe}) }}`)]).toEqual([expect.stringContaining(safe), 'silent']);
  });

  it('says what range needs beside the safe form', () => {
    expect(findings('{{ range .parameters.x }}{{ end }}')[0].remedy).toContain('| default list');
    expect(outcome('{{ range (get .parameters "x") | default list }}{{ . }}{{ end }}')).toBe('silent');
  });

  it('keeps its id when the line moves, and reads a values template too', () => {
    expect(findings('\n\n{{ .parameters.x }}')[0].id).toBe(findings('{{ .parameters.x }}')[0].id);
    const chart = template(undefined, { helm: { valuesTemplate: '{{ .parameters.x }}' } });
    expect(ofRule(manifestReport(chart), 'missing-key')).toMatchObject([
      { severity: 'blocker', path: 'spec.helm.valuesTemplate[".parameters.x"]' },
    ]);
  });
});
