// Opens the pull request that `npm run catalogue:update` has prepared: node scripts/release/propose.js FOLDER
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { github, variable } from './github.js';

const folder = process.argv[2];
const { branch, title, body } = JSON.parse(readFileSync(path.join(folder, 'proposal.json'), 'utf8'));
const git = (...args) => execFileSync('git', args, { encoding: 'utf8' }).trim();

async function propose() {
  // A closed one counts: it was turned down.
  const head = encodeURIComponent(`${variable('GITHUB_REPOSITORY_OWNER')}:${branch}`);
  const [earlier] = await github('GET', `pulls?state=all&head=${head}`);
  if (earlier) return `Already proposed: ${earlier.html_url}`;

  // A branch that is there may hold someone's work.
  if (!git('ls-remote', 'origin', `refs/heads/${branch}`)) {
    const author = [
      '-c',
      'user.name=github-actions[bot]',
      '-c',
      'user.email=github-actions[bot]@users.noreply.github.com',
    ];
    git(
      'apply',
      '--index',
      '--include=catalogue/aso/*',
      '--include=deploy/chart/role-rules.yaml',
      path.join(folder, 'changes.patch'),
    );
    git(...author, 'commit', '--message', title);
    git('push', '--quiet', 'origin', `HEAD:refs/heads/${branch}`);
  }
  const base = variable('GITHUB_REF_NAME');
  return `Opened ${(await github('POST', 'pulls', { title, body, head: branch, base })).html_url}`;
}

console.log(await propose());
