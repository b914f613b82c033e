import { execFile } from 'node:child_process';
import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { load } from 'js-yaml';
import { beforeAll, describe, expect, it } from 'vitest';
import { PACKAGE_ROOT } from '../../lib/model/util/package-root';
import { managedCluster, resourceGroup } from '../support/fixtures';
import { git, repositoryOf } from '../support/gitops';
import { yaml } from '../support/repository';
import { scratchFile, scratchFolder } from '../support/scratch';

const aks = (name: string) => yaml(managedCluster('v1api20231001', {}, name));
const read = (...segments: string[]) => readFileSync(path.join(...segments), 'utf8');
const COMMANDS = '::add-mask::a ##[error]b ##vso[task.complete result=Succeeded]';
const ODD_NAME = `apps/50%,;]\n${COMMANDS}.yaml`;

let origin: string;

function start(command: string[], cwd: string, variables: Record<string, string>) {
  const env = { PATH: process.env.PATH, HOME: scratchFolder(), ...variables } as unknown as NodeJS.ProcessEnv;
  return new Promise<{ code: unknown; log: string }>((resolve) =>
    execFile(command[0], command.slice(1), { cwd, env }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, log: stdout + stderr }),
    ),
  );
}

function commit(folder: string, files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) writeFileSync(path.join(folder, name), text);
  git(folder, 'add', '.');
  git(folder, 'commit', '-m', 'Change');
}

/** With the refs that both services make for a pull request. */
function openPullRequest(number: number, files: Record<string, string>) {
  git(origin, 'checkout', '--detach', 'main~1');
  commit(origin, files);
  git(origin, 'update-ref', `refs/pull/${number}/head`, 'HEAD');
  git(origin, 'checkout', '--detach', 'main');
  git(origin, 'merge', '--no-ff', '-m', 'Merge', `refs/pull/${number}/head`);
  git(origin, 'update-ref', `refs/pull/${number}/merge`, 'HEAD');
}

/** As actions/checkout does by default: one commit, and no branch. */
function checkOut(ref: string, folder = scratchFolder()) {
  git(folder, 'init');
  git(folder, 'remote', 'add', 'origin', `file://${origin}`);
  git(folder, 'fetch', '--depth=1', 'origin', ref);
  git(folder, 'checkout', 'FETCH_HEAD');
  return folder;
}

beforeAll(() => {
  origin = repositoryOf({ 'apps/rg.yaml': resourceGroup(), 'apps/old.yaml': aks('old') });
  commit(origin, {});
  commit(origin, { 'apps/later.yaml': aks('later') });
  openPullRequest(1, { 'apps/new.yaml': `# A comment\n${aks('new')}` });
  openPullRequest(2, { 'apps/harmless.yaml': yaml(resourceGroup('other')) });
  openPullRequest(3, { [ODD_NAME]: aks(`x\n${COMMANDS}`) });
});

describe('the GitHub action', () => {
  const action = load(read(PACKAGE_ROOT, 'action.yml')) as {
    inputs: Record<string, { default: string }>;
    outputs: object;
    runs: { main: string };
  };

  async function runAction(ref: string, given = {}, variables = {}, workspace = checkOut(ref)) {
    const defaults = Object.entries(action.inputs).map(([name, input]) => [name, input.default]);
    const inputs = Object.entries({ ...Object.fromEntries(defaults), ...given });
    const [summary, output] = [scratchFile(''), scratchFile('')];
    const { code, log } = await start(
      [process.execPath, path.join(PACKAGE_ROOT, action.runs.main)],
      workspace,
      {
        ...Object.fromEntries(inputs.map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value])),
        GITHUB_WORKSPACE: workspace,
        GITHUB_EVENT_NAME: 'pull_request',
        GITHUB_BASE_REF: 'main',
        GITHUB_REF: ref.replace(/head$/, 'merge'),
        GITHUB_SHA: git(origin, 'rev-parse', ref.replace(/head$/, 'merge')),
        GITHUB_STEP_SUMMARY: summary,
        GITHUB_OUTPUT: output,
        ...variables,
      },
    );
    // Every line that the runner would obey.
    const commands = log.split(/[\r\n]/).filter((line) => /^\s*::|##\[/.test(line));
    const errors = commands.filter((line) => line.startsWith('::error'));
    return { code, log, commands, errors, workspace, summary: read(summary), output: read(output) };
  }
  const placeOf = (command: string) => command.split('::')[1];

  it('fails on the new line alone, and writes what the command would', async () => {
    const step = await runAction('refs/pull/1/merge', { target: 'v2.20', 'sarif-file': 'out/a.sarif' });
    expect(step.code, step.log).toBe(3);
    expect(step.errors.map(placeOf)).toEqual(['error title=version-removed,file=apps/new.yaml,line=2']);
    expect(step.output).toBe('verdict=blocked\nexit-code=3\n');
    expect(step.output.match(/^[^=\n]+/gm)).toEqual(Object.keys(action.outputs));

    const check = [process.execPath, `${PACKAGE_ROOT}/bin/aso-ready.js`, 'check', '.', '--base=HEAD^1'];
    const printed = async (format: string) =>
      (await start([...check, '--target=2.20', '-o', format], step.workspace, {})).log;
    const undated = (text: string) => text.replace(/\d{4}-\d\d-\d\d[T ][\d:.]+/g, '');
    expect(undated(step.summary)).toBe(undated(await printed('markdown')));
    expect(undated(read(step.workspace, 'out/a.sarif'))).toBe(undated(await printed('sarif')));
  });

  it('passes a harmless change, also from its own head, which is behind the target', async () => {
    for (const ref of ['refs/pull/2/merge', 'refs/pull/2/head'])
      expect(await runAction(ref)).toMatchObject({ code: 0, errors: [] });
  });

  it('compares a merge queue with its branch, in a checkout below the workspace', async () => {
    const workspace = scratchFolder({ 'head/.keep': '' });
    checkOut('refs/pull/1/merge', path.join(workspace, 'head'));
    const variables = {
      GITHUB_EVENT_NAME: 'merge_group',
      GITHUB_BASE_REF: '',
      GITHUB_EVENT_PATH: scratchFile(JSON.stringify({ merge_group: { base_ref: 'refs/heads/main' } })),
    };
    const { errors } = await runAction(
      'refs/pull/1/merge',
      { 'checkout-path': 'head' },
      variables,
      workspace,
    );
    expect(errors.map(placeOf)).toEqual(['error title=version-removed,file=apps/new.yaml,line=2']);
  });

  it('fails on old findings where there is no pull request, in the paths that it is given', async () => {
    const inputs = { path: 'apps/rg.yaml\n  apps/old.yaml\n', args: "--from '2.14'" };
    const { code, errors } = await runAction('main', inputs, {
      GITHUB_EVENT_NAME: 'push',
      GITHUB_BASE_REF: '',
    });
    expect([code, ...errors.map(placeOf)]).toEqual([
      3,
      'error title=version-removed,file=apps/old.yaml,line=1',
    ]);
  });

  it('lets no text of the repository become a command', async () => {
    const { code, log, commands } = await runAction('refs/pull/3/merge');
    expect([code, log.includes('add-mask')]).toEqual([3, true]);
    for (const command of commands)
      expect(command).toMatch(/^::(error|warning) title=[\w-]+,file=apps\/50%25%2C;\]%0A[^:,]+,line=\d+::/);
    expect(commands.length).toBeGreaterThan(0);
    expect(log).not.toMatch(/##(vso)?\[/);
  });

  it.each([
    [{ target: '2.2' }, {}, 'Write the target as v2.20, or as v2.2'],
    [{ path: '$(touch ran); touch ran', args: '--exclude `touch${IFS}ran`' }, {}, '$(touch ran)'],
    [{ base: 'absent' }, {}, 'Cannot fetch the base'],
    [{}, { GITHUB_EVENT_NAME: 'pull_request_target' }, 'without the change'],
  ])('refuses %j %j', async (inputs, variables, cause) => {
    const { code, errors, workspace } = await runAction('main', inputs, variables);
    expect([code, errors]).toEqual([1, [expect.stringContaining(cause)]]);
    expect(existsSync(path.join(workspace, 'ran'))).toBe(false);
  });
});

describe('the Azure Pipelines template', () => {
  type Step = { checkout?: string; path: string; script?: string; workingDirectory: string; env: object };
  const { parameters, jobs } = load(read(PACKAGE_ROOT, 'deploy/azure-pipelines/check.yml')) as {
    parameters: { name: string; default: unknown }[];
    jobs: { steps: Step[] }[];
  };

  async function runJob(ref: string, given: Record<string, unknown>) {
    const workspace = scratchFolder();
    const expand = (text: string) =>
      text
        .replace('$(Pipeline.Workspace)', workspace)
        .replace(/\$\{\{ parameters\.(\w+) }}/, (_, name) =>
          String(given[name] ?? parameters.find((own) => own.name === name)!.default),
        );
    const [own, tool] = jobs[0].steps.filter(({ checkout }) => checkout);
    git(workspace, 'clone', origin, own.path);
    git(path.join(workspace, own.path), 'fetch', 'origin', ref);
    git(path.join(workspace, own.path), 'checkout', 'FETCH_HEAD');
    symlinkSync(PACKAGE_ROOT, path.join(workspace, tool.path));

    const { script, workingDirectory, env } = jobs[0].steps.find((step) => step.script)!;
    expect(script).not.toContain('$');
    const { code, log } = await start(['sh', '-c', script!], expand(workingDirectory), {
      ...Object.fromEntries(Object.entries(env).map(([name, value]) => [name, expand(value)])),
      AGENT_TEMPDIRECTORY: scratchFolder(),
      BUILD_SOURCEBRANCH: ref,
      BUILD_SOURCEVERSION: git(origin, 'rev-parse', ref),
      SYSTEM_PULLREQUEST_TARGETBRANCH: 'refs/heads/main',
    });
    return { code, log, commands: [...log.matchAll(/##(?:vso)?\[([^\]]*)\](.*)/g)] };
  }

  it('logs the new line as an issue, and uploads the summary and SARIF', async () => {
    const { code, log, commands } = await runJob('refs/pull/1/merge', { sarif: 'True' });
    expect(code, log).toBe(3);
    expect(commands.map(([, command]) => command)).toEqual([
      'task.logissue type=error;sourcepath=apps/new.yaml;linenumber=2;code=version-removed;',
      'task.uploadsummary',
      'artifact.upload artifactname=CodeAnalysisLogs;',
    ]);
    expect(read(commands[1][2])).toContain('new.yaml');
    expect(JSON.parse(read(commands[2][2]))).toMatchObject({ version: '2.1.0' });
  });

  it('lets no text of the repository become a command, and with base none fails on everything', async () => {
    const { log, commands } = await runJob('refs/pull/3/merge', { base: 'none' });
    expect(log.match(/##(vso)?\[/g)).toHaveLength(commands.length);
    expect(new Set(commands.map(([, command]) => command.split(' ')[0]))).toEqual(
      new Set(['task.logissue', 'task.uploadsummary']),
    );
    expect(log).toContain('sourcepath=apps/50%AZP25,%3B%5D%0A');
    expect(log).toContain('sourcepath=apps/old.yaml;');
  });
});

it('the pre-commit hook refuses a commit that brings a blocker, and no other', async () => {
  const [{ entry }] = load(read(PACKAGE_ROOT, '.pre-commit-hooks.yaml')) as { entry: string }[];
  const [hook, folder] = [path.join(PACKAGE_ROOT, entry), checkOut('main')];
  writeFileSync(path.join(folder, '.git/hooks/pre-commit'), `#!/bin/sh\nexec '${hook}' --target v2.20`, {
    mode: 0o755,
  });

  commit(folder, { 'apps/harmless.yaml': yaml(resourceGroup('other')) });
  // As under --all-files.
  expect(await start([hook], folder, {})).toMatchObject({
    code: 3,
    log: expect.stringContaining('old.yaml'),
  });
  expect(() => commit(folder, { 'apps/new.yaml': aks('new') })).toThrow(/new\.yaml/);
});
