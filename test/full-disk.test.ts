import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from './support/scratch';
import { COMMAND } from './support/serve';

function inShell(script: string) {
  const defined = `aso_ready() { "${process.execPath}" "${COMMAND}" "$@"; }; ${script}`;
  return spawnSync('sh', ['-c', defined], { cwd: scratchFolder(), encoding: 'utf8' });
}

describe.skipIf(!existsSync('/dev/full'))('the built command', () => {
  it('says in one line that the disk is full, whatever the verdict', () => {
    expect(inShell('aso_ready check --demo >/dev/full')).toMatchObject({
      status: 1,
      stderr: 'error: The output is cut short: no space left on device\n',
    });
  });

  it('fails where only a part of the output fits', () => {
    expect(inShell("ulimit -f 4; trap '' XFSZ; aso_ready snapshot --demo >before.json")).toMatchObject({
      status: 1,
      stderr: 'error: The output is cut short: file too large\n',
    });
  });

  it('keeps its verdict when the reader leaves early', () => {
    const { stdout, stderr } = inShell('{ aso_ready check --demo -o json; echo $? >code; } | true; cat code');
    expect([stdout, stderr]).toEqual(['3\n', '']);
  });
});
