const { readFileSync, writeFileSync } = require('node:fs');
const { createRequire } = require('node:module');
const { Script } = require('node:vm');
const { crc32 } = require('node:zlib');

const CHECKSUM_BYTES = 4;

/** Only the build writes it, and only the same Node.js can use it. */
function cacheFileOf(program) {
  return `${program}.${process.version}-${process.platform}-${process.arch}.cache`;
}

/** V8 compares only the source's length. It would run the old code of an edited bundle, and crash on a damaged cache. */
function checksumOf(source, code) {
  return crc32(code, crc32(source));
}

function readCache(program, source) {
  try {
    const stored = readFileSync(cacheFileOf(program));
    const code = stored.subarray(0, -CHECKSUM_BYTES);
    return stored.readUInt32BE(code.length) === checksumOf(source, code) ? code : undefined;
  } catch {
    return undefined;
  }
}

function writeCache(program, script) {
  const [code, checksum] = [script.createCachedData(), Buffer.alloc(CHECKSUM_BYTES)];
  checksum.writeUInt32BE(checksumOf(readFileSync(program), code));
  writeFileSync(cacheFileOf(program), Buffer.concat([code, checksum]));
}

/** Runs a bundle, with the code that the build compiled for it. Without that, it only starts later. */
function start(program) {
  const source = readFileSync(program);
  const script = new Script(`(function (require, __filename) {${source}\n})`, {
    filename: program,
    cachedData: readCache(program, source),
  });
  script.runInThisContext()(createRequire(program), program);
  return script;
}

module.exports = { cacheFileOf, start, writeCache };
