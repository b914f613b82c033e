import { writeFileSync } from 'node:fs';
import { Command } from 'commander';
import { split } from 'shlex';
import { afterEach, expect, it, vi } from 'vitest';
import { command } from './support/command';
import { chartFiles, git, repositoryOf } from './support/gitops';
import { blocksOf, PAGES } from './support/manual';
import { scratchFolder } from './support/scratch';

const HOME = process.cwd();
const [MANIFEST] = blocksOf('README.md', 'yaml');
/** They listen, download, or need a live cluster. */
const CANNOT_RUN = /^(serve|verify|catalogue add)|--fetch|--context/;
const READS_A_CLUSTER = /^(check|plan|inventory|snapshot)( (?!--snapshot)-[-\w].*)?$/;

afterEach(() => {
  process.chdir(HOME);
  vi.restoreAllMocks();
});

/** Each has its arguments, and the file that its output is sent to. */
function commandsOf(page: string) {
  const lines = blocksOf(page, 'sh').join('').replaceAll('\\\n', '');
  return [...lines.matchAll(/(?:^|\| )aso-ready (.*?)(?: > (\S+))?(?: +#.*)?$/gm)].map(([, text, file]) => ({
    text,
    file,
  }));
}

/** It has every path that the manual names. */
async function enterRepository() {
  const folder = repositoryOf({
    'manifests/aks.yaml': MANIFEST,
    'clusters/prod/kustomization.yaml': 'resources: [aks.yaml]\n',
    'clusters/prod/aks.yaml': MANIFEST,
    ...chartFiles('charts/aks', { 'aks.yaml': MANIFEST }),
    'templates/aks.yaml': MANIFEST.replaceAll('shop', 'templates'),
    'prod.yaml': 'replicas: 1\n',
    'apps/README.md': '',
  });
  git(folder, 'add', '.');
  git(folder, 'commit', '-qm', 'Begin');
  git(folder, 'update-ref', 'refs/remotes/origin/main', 'HEAD');
  process.chdir(folder);
  writeFileSync('base.json', (await command(['check', 'manifests/', '-o', 'json'])).stdout);
}

const WITH_COMMANDS = PAGES.map((page) => ({ page, commands: commandsOf(page) })).filter(
  ({ commands }) => commands.length > 0,
);

it.each(WITH_COMMANDS)('the command line takes the commands of $page', async ({ commands }) => {
  vi.spyOn(Command.prototype, 'action').mockReturnThis();
  for (const { text } of commands)
    expect(await command(split(text)), text).toEqual({ code: 0, stdout: '', stderr: '' });
  expect((await command(['check', '--no-such-flag'])).code).toBe(1);
});

it.each(
  WITH_COMMANDS.map(({ page, commands }) => ({
    page,
    commands: commands.filter(({ text }) => !CANNOT_RUN.test(text)),
  })).filter(({ commands }) => commands.length > 0),
)('the commands of $page run, with the demo for a cluster', async ({ commands }) => {
  await enterRepository();
  for (const { text, file } of commands) {
    const args = split(text.replace('=../apps', '=apps'));
    const { code, stdout, stderr } = await command(
      READS_A_CLUSTER.test(text) ? [...args, '--demo'] : args,
      MANIFEST,
    );
    expect(code, `${text}\n${stderr}`).not.toBe(1);
    expect(stdout + stderr, text).not.toBe('');
    if (file) writeFileSync(file, stdout);
  }
});

it("the README's sample is what the command prints", async () => {
  const [prompt, ...sample] = blocksOf('README.md', 'console')[0].split('\n');
  const undated = (text: string) => text.replace(/\d{4}-\d\d-\d\d \d\d:\d\d:\d\d/, 'DATE');
  process.chdir(scratchFolder({ 'aks.yaml': MANIFEST }));
  const { stdout } = await command(split(prompt).slice(2));
  expect(undated(sample.join('\n'))).toBe(undated(stdout));
});
