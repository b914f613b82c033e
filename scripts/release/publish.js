// Publishes what `npm run release` has put into a folder: node scripts/release/publish.js FOLDER
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { github, variable } from './github.js';

// Not synchronous, or the next request would take a connection that GitHub has closed meanwhile.
function skopeo(args, input) {
  const running = promisify(execFile)('skopeo', args);
  running.child.stdin.end(input);
  return running;
}

const read = (name) => readFileSync(path.join(process.argv[2], name));
const { tag, notes, image } = JSON.parse(read('release.json'));

const names = read('SHA256SUMS')
  .toString()
  .trim()
  .split('\n')
  .map((line) => {
    const [sum, name] = line.split('  ');
    if (createHash('sha256').update(read(name)).digest('hex') !== sum)
      throw new Error(`${name} does not match its checksum`);
    return name;
  });

const earlier = (await github('GET', 'releases?per_page=100')).filter(({ tag_name }) => tag_name === tag);
if (earlier.some(({ draft }) => !draft)) throw new Error(`${tag} is released already, and is never replaced`);
// What a run that failed has left.
for (const { id } of earlier) await github('DELETE', `releases/${id}`);

// A draft until all is there.
const { id, upload_url } = await github('POST', 'releases', {
  tag_name: tag,
  name: tag,
  body: notes,
  draft: true,
  prerelease: tag.includes('-'),
});
for (const name of [...names, 'SHA256SUMS'])
  await github('POST', `${upload_url.replace(/\{.*/, '')}?name=${encodeURIComponent(name)}`, read(name));

if (image) {
  const login = [
    'login',
    '--username',
    variable('GITHUB_ACTOR'),
    '--password-stdin',
    image.name.split('/')[0],
  ];
  await skopeo(login, variable('GITHUB_TOKEN'));
  const archive = `oci-archive:${path.join(process.argv[2], image.archive)}`;
  await skopeo(['copy', '--all', archive, `docker://${image.name}`]);
}

const { html_url } = await github('PATCH', `releases/${id}`, { draft: false });
console.log(`Published ${html_url}`);
