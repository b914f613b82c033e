import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { FLUX } from '../../../../test/support/build-tools';
import { envsubst } from './envsubst';

const VARIABLES: Record<string, string> = { A: 'abc.abc', B: 'West-Europe', EMPTY: '', PATH_: 'a/b/c' };
const DEFAULTS = [':-d', ':=d', '=d', ':+d', ':?d', ':=${B}', ':-', ':-a b:c'];
const EDITS = [
  '',
  '^',
  '^^',
  ',',
  ',,',
  ':1',
  ':1:2',
  ':0:40',
  ':40',
  ':2:0',
  ': -2',
  '#a',
  '#a*',
  '##a*',
  '#*.',
  '##*/',
  '%c',
  '%b*',
  '%%b*',
  '%?',
];
const REPLACEMENTS = ['/b/X', '//b/X', '/#a/X', '/%c/X', '//./-', '/b/', '//\\//-', '/b/${B}'];

describe('substitution', () => {
  it.skipIf(!FLUX)("gives what Flux's does", () => {
    const lines = [
      ...Object.keys(VARIABLES).flatMap((name) => [
        ...[...DEFAULTS, ...EDITS, ...REPLACEMENTS].map((form) => `\${${name}${form}}`),
        `\${#${name}}`,
      ]),
      ...DEFAULTS.map((form) => `\${UNSET${form}}`),
      ...['$A', '$$A', '$${A}', '$$${A}', 'a$', '${A}${B}', '$(A)', '{{ $a }}'],
    ];
    const theirs = execFileSync(FLUX!, ['envsubst'], {
      input: lines.join('\n'),
      env: VARIABLES as NodeJS.ProcessEnv,
    });
    const printed = theirs.toString().split('\n');
    const ours = lines.map((line) => [line, envsubst(line, (name) => VARIABLES[name])]);
    expect(Object.fromEntries(ours)).toEqual(
      Object.fromEntries(lines.map((line, index) => [line, printed[index]])),
    );
  });

  it('leaves a variable whose value is unknown, also with a default', () => {
    expect(envsubst('${A} ${A:=d}', () => null)).toBe('${A} ${A:=d}');
    expect(envsubst('${A} ${A:=d}', () => undefined)).toBe('${A} d');
  });

  it('refuses a brace that is not closed, and a text that grows past its limit', () => {
    expect(() => envsubst('${A', () => 'a')).toThrow('is not closed');
    expect(() => envsubst('${A}'.repeat(40), () => 'a'.repeat(2 ** 20))).toThrow('limit of 32 MB');
  });
});
