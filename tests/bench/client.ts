import { Agent, get } from 'node:http';
import { buildWorker } from '#scripts/local/build.ts';
import { inProject } from '#scripts/local/project.ts';
import { startServer } from '#scripts/local/server.ts';

const agent = new Agent({ keepAlive: true, timeout: 2000 });
let sent = 0;

/** The size of a GET's answer, uncompressed. `fetch` would add its own overhead to both sides of a ratio, and flatter it. */
export function request({ url }, path, headers = {}) {
  // Many visitors, so that the rate limit is checked but not reached.
  const options = { agent, headers: { 'cf-connecting-ip': `192.0.2.${sent++ % 250}`, ...headers } };
  return new Promise((ended, failed) => {
    get(url.replace('localhost', '127.0.0.1') + path, options, (response) => {
      if (response.statusCode !== 200) failed(new Error(`${path} answered ${response.statusCode}`));
      let bytes = 0;
      response.on('data', (chunk) => (bytes += chunk.length)).on('end', () => ended(bytes));
    }).on('error', failed);
  });
}

export async function startReference() {
  await buildWorker('tests/bench/reference-worker.ts', 'dist/reference-worker.js');
  return startServer({
    port: 0,
    variables: { MIRROR_URL: 'unused' },
    scriptPath: inProject('dist/reference-worker.js'),
  });
}
