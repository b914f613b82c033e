// Downloads all addresses at once, and prints the size of the smallest. A process of its own, so that it delays no probe.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { get } from 'node:http';

async function sizeOf(url) {
  const [response] = await once(get(url), 'response');
  assert.equal(response.statusCode, 200, url);
  let size = 0;
  for await (const { length } of response) size += length;
  return size;
}

console.log(Math.min(...(await Promise.all(process.argv.slice(2).map(sizeOf)))));
