import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { keyReads } from './key-reads';
import { parseTemplate } from './parse';
import { MAX_NESTING, MAX_TEMPLATE_LENGTH } from './syntax';

function outcome(source: string) {
  const parsed = parseTemplate(source);
  if ('cause' in parsed) return parsed;
  return keyReads(parsed).map(({ line, base, fields }) => `${line} ${[base, ...fields].join('.')}`);
}

describe('the Go template parser', () => {
  it.each([
    ['no action, and a stray }}', []],
    ['a\n{{- .a -}}\n{{ .b.c  -}}', ['2 .a', '3 .b.c']],
    ["{{-3}} {{ 1e-3 }} {{ 0x1F }} {{ .5 }} {{ 1+2i }} {{ nil }} {{ '\"' }}", []],
    ['{{/* .a }} {{ .b\n*/}}{{- /* .c */ -}}{{ .d }}', ['2 .d']],
    ['{{ "}} \\" {{ .a }}" }}{{ `\n{{ .b }}` }}{{ .c }}', ['2 .c']],
    ['{{ printf "%s"\r\n  .a\r\n  (lower .b) | quote }}', ['2 .a', '3 .b']],
    ['{{ $a := . }}{{ f $a .b }}{{ $a.größe }}', ['1 .b', '1 $a.größe']],
    [
      '{{ if .a }}{{ else if .b }}{{ else with .c }}{{ else }}{{ .d }}{{ end }}',
      ['1 .a', '1 .b', '1 .c', '1 .d'],
    ],
    ['{{ range $i, $v := .a }}{{ $v.b }}{{ break }}{{ end }}', ['1 .a', '1 $v.b']],
    [
      '{{ define "a" }}{{ .a }}{{ template "a" . }}{{ end }}{{ block "b" . }}{{ template "a" . }}{{ end }}',
      ['1 .a'],
    ],
  ])('reads %j', (source, reads) => {
    expect(outcome(source)).toEqual(reads);
  });

  it.each([
    '{{ hunter2',
    '{{ "hunter2 }}',
    '{{ }}',
    '{{/* hunter2',
    '{{/* hunter2 */ .a }}',
    '{{ if hunter2 }}',
    '{{ end }}',
    '{{ if .a }}{{ else }}{{ else }}{{ end }}',
    '{{ (hunter2 }}',
    '{{ hunter2) }}',
    '{{ .hunter-2 }}',
    '{{ template hunter2 }}',
  ])('refuses %j with its line, and quotes none of it', (source) => {
    expect(outcome(`\n${source}`)).toEqual({ line: 2, cause: expect.not.stringContaining('hunter') });
  });

  it('stops at its limits, and not before', () => {
    const blocks = (depth: number) => `${'{{ if f }}'.repeat(depth)}${'{{ end }}'.repeat(depth)}`;
    const groups = (depth: number) => `{{ ${'('.repeat(depth)}1${')'.repeat(depth)} }}`;
    const tooFar = { line: 1, cause: expect.stringContaining('limit') };
    for (const nest of [blocks, groups])
      expect([MAX_NESTING, MAX_NESTING + 1, 40_000].map(nest).map(outcome)).toEqual([[], tooFar, tooFar]);
    expect(outcome('x'.repeat(MAX_TEMPLATE_LENGTH + 1))).toEqual(tooFar);
  });

  it.each([
    ['{{ "', 'a', '" }}'],
    ['{{ "', '\\"', ''],
    ['{{ ', '1', ' }}'],
    ['{{ ', ' ', ''],
    ['{{ ', '.a', ' }}'],
    ['{{ and', ' (hasKey . "a")', ' }}'],
    ['{{ $a := . }}', '{{ $a := $a.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa }}', ''],
    ['', '{{/*', ''],
  ])('gets through the longest %s%s…', { tags: 'sweep' }, (start, piece, end) => {
    const times = Math.floor((MAX_TEMPLATE_LENGTH - start.length - end.length) / piece.length);
    expect(() => outcome(`${start}${piece.repeat(times)}${end}`)).not.toThrow();
  });

  it('never throws or hangs', () => {
    const word = fc.constantFrom(
      ...'if else end range with define template block break and or not index hasKey dict set fail'.split(
        ' ',
      ),
      ...'. .a .a.b $ $a $a.b := = , | ( ) ).a "a" 1 true'.split(' '),
    );
    const action = fc.array(word, { minLength: 1, maxLength: 4 }).map((words) => `{{ ${words.join(' ')} }}`);
    const { block } = fc.letrec<{ block: string }>((tie) => ({
      block: fc.oneof(
        { maxDepth: 4 },
        action,
        fc
          .tuple(fc.constantFrom('if .a', 'with $a := .a', 'range .', 'define "a"'), tie('block'))
          .map(([head, body]) => `{{ ${head} }}${body}{{ end }}`),
      ),
    }));
    const noise = fc.oneof(
      fc.constantFrom(...'{{ }} {{- -}} /* */ " ` \' \\ \n'.split(' ')),
      fc.string({ unit: 'binary' }),
    );
    const parsed = new Set<boolean>();
    fc.assert(
      fc.property(fc.array(fc.oneof(block, block, noise), { maxLength: 5 }), (parts) => {
        parsed.add(Array.isArray(outcome(parts.join(''))));
      }),
      { seed: 6, numRuns: 3000 },
    );
    expect(parsed.size).toBe(2);
  });
});
