const { existsSync, readFileSync } = require('node:fs');
const { createRequire } = require('node:module');
const { Script } = require('node:vm');

/** Only the build writes it, and only the same Node.js can use it. */
function cacheFileOf(program) {
  return `${program}.${process.version}-${process.arch}.cache`;
}

/** Runs a bundle, with the code that the build compiled for it. Without that, it only starts later. */
function start(program) {
  const cache = cacheFileOf(program);
  const script = new Script(`(function (require, __filename) {${readFileSync(program, 'utf8')}\n})`, {
    filename: program,
    cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
  });
  script.runInThisContext()(createRequire(program), program);
  return script;
}

module.exports = { cacheFileOf, start };
