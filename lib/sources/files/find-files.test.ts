import { execFileSync } from 'node:child_process';
import { symlinkSync, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { checkJson, command, unwrapped } from '../../../test/support/command';
import { managedCluster, resourceGroup } from '../../../test/support/fixtures';
import { briefGaps } from '../../../test/support/reports';
import { yaml } from '../../../test/support/repository';
import { scratchFolder } from '../../../test/support/scratch';

const group = yaml(resourceGroup());
const old = yaml(managedCluster('v1api20231001'));
const configMap = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' } };

function git(folder: string, ...args: string[]) {
  return execFileSync('git', args, { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
}

function folderOf(manifests: string[], others: Record<string, string>) {
  return scratchFolder({ ...Object.fromEntries(manifests.map((name) => [name, group])), ...others });
}

async function filesRead(folder: string, names = ['.'], flags: string[] = []) {
  const { report } = await checkJson([...names.map((name) => path.join(folder, name)), ...flags]);
  return report.resources.map(({ location }) => path.relative(folder, location!.file)).sort();
}

describe('a path that gives nothing, beside one that does', () => {
  it.each(['', ' \n', '# Source: chart/a.yaml\n---\n', 'Error: values.yaml is missing\n'])(
    'is incomplete as standard input of %j',
    async (input) => {
      const { code, report } = await checkJson([folderOf(['a.yaml'], {}), '-'], input);
      expect([code, briefGaps(report)]).toEqual([2, ['nothing-read (stdin)']]);
    },
  );

  it('is incomplete as a named pipe', async () => {
    const folder = folderOf(['a.yaml'], {});
    const pipe = path.join(folder, 'pipe');
    execFileSync('mkfifo', [pipe]);
    const [{ report }] = await Promise.all([checkJson([folder, pipe]), writeFile(pipe, '')]);
    expect(briefGaps(report)).toEqual([`nothing-read ${pipe}`]);
  });

  it.each(['out', 'out/empty.yaml', 'out/comment.yaml'])('is incomplete as %s', async (name) => {
    const folder = folderOf(['a.yaml'], {
      'out/empty.yaml': '',
      'out/comment.yaml': '# a',
      'out/a.sh': 'ls',
    });
    const { report } = await checkJson([path.join(folder, 'a.yaml'), path.join(folder, name)]);
    expect(briefGaps(report)).toEqual([`nothing-read ${path.join(folder, name)}`]);
    expect((await checkJson([folder])).code).toBe(0);
  });

  it("is not one that holds only others' objects, or that another path has read", async () => {
    const folder = folderOf(['sub/a.yaml'], {});
    expect((await checkJson([folder, path.join(folder, 'sub'), '-'], yaml(configMap))).code).toBe(0);
  });
});

describe('a folder with ignore files', () => {
  it('gives the files that Git would add, from its root and from below', async () => {
    const names = ['', 'a/', 'a/build/', 'a/b/', 'a/b/build/', 'build/', 'Build/'].flatMap((folder) =>
      ['x.yaml', 'x.gen.yaml', 'keep.gen.yaml', 'top.yaml'].map((name) => folder + name),
    );
    const folder = folderOf(names, {
      '.gitignore': '# note\r\nbuild/\n*.gen.yaml\n!keep.gen.yaml\n/top.yaml\n',
      'a/.gitignore': '/x.yaml\n',
      'a/b/.gitignore': '!build/\n!x.gen.yaml\n',
    });
    git(folder, 'init');
    const added = git(folder, 'ls-files', '-o', '--exclude-per-directory=.gitignore', '*.yaml')
      .trim()
      .split('\n');
    expect(await filesRead(folder)).toEqual(added.sort());
    expect(await filesRead(folder, ['a'])).toEqual(added.filter((name) => name.startsWith('a/')));
  });

  it('reads what Git tracks, whatever .gitignore says', async () => {
    const folder = folderOf(['a.yaml', 'out/in/tracked.yaml', 'out/in/not.yaml'], { '.gitignore': 'out/' });
    git(folder, 'init');
    git(folder, 'add', '-f', 'out/in/tracked.yaml');
    expect(await filesRead(folder)).toEqual(['a.yaml', 'out/in/tracked.yaml']);

    writeFileSync(path.join(folder, '.git/index'), 'damaged');
    expect(await filesRead(folder)).toHaveLength(3);
  });

  it('lets .sourceignore take back a file whose folder it ignores, as Flux does', async () => {
    const folder = folderOf(['a.yaml', 'c/prod/a.yaml', 'c/prod/old.yaml', 'c/dev/a.yaml', 'd/a.yaml'], {
      '.sourceignore': '/*\n!/c/prod/\nold.yaml\n',
      'd/.sourceignore': '!a.yaml',
    });
    expect(await filesRead(folder)).toEqual(['c/prod/a.yaml', 'd/a.yaml']);
  });

  it('takes no rules from outside its repository', async () => {
    const folder = folderOf(['repo/a.yaml'], { '.gitignore': 'a.yaml', '.sourceignore': 'a.yaml' });
    git(path.join(folder, 'repo'), 'init');
    expect(await filesRead(folder, ['repo'])).toEqual(['repo/a.yaml']);
  });

  it.each(['.gitignore', '.sourceignore'])('reads a path that is named, though %s names it', async (name) => {
    const folder = folderOf(['a.yaml', 'old/deep/b.yaml', 'c.yaml'], { [name]: 'old/\nc.yaml' });
    git(folder, 'init');
    const { report } = await checkJson(['.', 'old', 'c.yaml'].map((entry) => path.join(folder, entry)));
    expect([report.resources.length, report.sources[0].read.skippedPaths]).toEqual([3, 0]);
  });

  it('has no gap for a dead link that it ignores', async () => {
    const folder = folderOf(['a.yaml'], { '.gitignore': 'result' });
    symlinkSync(path.join(folder, 'absent'), path.join(folder, 'result'));
    expect((await checkJson([folder])).code).toBe(0);
  });
});

describe('--exclude', () => {
  it('takes patterns from the named folder, and paths as they are shown', async () => {
    const folder = folderOf(['a.yaml', 'b.yaml', 'c.yaml', 'old/d.yaml', 'x/b.yaml'], {});
    const patterns = ['old/', './b.yaml', path.join(folder, 'c.yaml'), path.basename(folder)];
    const flags = patterns.flatMap((pattern) => ['--exclude', pattern]);
    expect(await filesRead(folder, ['.'], flags)).toEqual(['a.yaml', 'x/b.yaml']);
  });

  it.each([
    ...['table', 'json', 'markdown', 'html', 'csv', 'junit', 'sarif'].map((format) => `check -o ${format}`),
    'plan',
    'fix',
    'snapshot',
  ])('is counted by %s', async (words) => {
    const folder = folderOf(['a.yaml'], { 'old/a.yaml': old, 'old.yaml': old });
    const { code, stdout, stderr } = await command([...words.split(' '), folder, '--exclude', 'old*']);
    expect(code).toBe(0);
    expect((stdout + stderr).replaceAll('\\', '')).toContain(
      'Skipped 1 file and 1 folder that --exclude names',
    );
  });

  it('is refused without a path', async () => {
    expect((await command(['check', '--demo', '--exclude', 'a'])).code).toBe(1);
  });
});

describe('objects of other projects', () => {
  const v1 = { apiVersion: 'azure.microsoft.com/v1alpha1', kind: 'ResourceGroup', metadata: { name: 'a' } };
  const list = { apiVersion: 'v1', kind: 'List', items: [configMap, { ...configMap, data: { a: 'b' } }] };
  const input = yaml(resourceGroup(), configMap, list, v1, { replicas: 1 });

  it.each(['table', 'markdown', 'html', 'csv', 'junit', 'sarif'])('are counted in %s', async (format) => {
    const { stdout } = await command(['check', '-', '-o', format], input);
    expect(unwrapped(stdout)).toContain('3 objects of other projects');
  });

  it('are counted apart from those of ASO v1, which are named, also through a snapshot', async () => {
    const snapshot = (await command(['snapshot', '-'], input)).stdout;
    const [source] = (await checkJson(['--snapshot', '-'], snapshot)).report.sources;
    expect(source.read.otherObjects).toBe(3);
    expect(source.notices.join()).toMatch(/ASO v1 .* is unsupported.* 1 object: \(stdin\):\d+/);
  });
});

it('an address that an older snapshot kept is not shown', async () => {
  const folder = folderOf(['a.yaml'], { 'broken.yaml': `${yaml(group)}[` });
  const message = 'It builds on what was not read: example.test/base?token=planted (absent).';
  const taken = (await command(['snapshot', folder])).stdout;
  const older = taken.replace(
    /("reason": ?"parse-error".*?"message": ?)"(?:[^"\\]|\\.)*"/s,
    `$1"${message}"`,
  );
  const { report } = await checkJson(['--snapshot', '-'], older);
  expect(report.gaps[0].message).toContain('not read: a remote base.');
});
