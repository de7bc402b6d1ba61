// Runs OpenSearch on loopback, from OPENSEARCH_PREFIX or from conda-forge, until it is stopped or the script ends.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdirSync, openSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CACHE, fail, scratchFolder } from './script.mjs';

const PACKAGE = 'opensearch=3.5.0';
const START_SECONDS = 300;
// OpenSearch refuses to run as root, and the user `nobody` cannot read root's cache.
const NOBODY = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : undefined;
const PREFIX = process.env.OPENSEARCH_PREFIX ?? (NOBODY ? '/opt/freshet-opensearch' : join(CACHE, 'opensearch'));
const HOME = join(PREFIX, 'libexec', 'opensearch');

export function installOpenSearch() {
  if (!existsSync(join(HOME, 'bin', 'opensearch'))) {
    console.error(`Installing OpenSearch from conda-forge into ${PREFIX}`);
    const args = ['create', '-q', '-y', '-p', PREFIX, '-c', 'conda-forge', PACKAGE];
    try {
      execFileSync('micromamba', args, { stdio: ['ignore', 2, 2] });
    } catch {
      fail(`OpenSearch is missing. Install micromamba, or set OPENSEARCH_PREFIX to a conda prefix with ${PACKAGE}`);
    }
  }
  for (const name of ['plugins', 'extensions']) mkdirSync(join(HOME, name), { recursive: true });
}

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

function configure(folder, port, transportPort) {
  for (const name of ['config', 'data', 'logs', 'tmp']) mkdirSync(join(folder, name));
  const shipped = (name) => readFileSync(join(HOME, 'config', name), 'utf8');
  const settings = {
    'discovery.type': 'single-node',
    'network.host': '127.0.0.1',
    'http.port': port,
    'transport.port': transportPort,
    'path.data': join(folder, 'data'),
    'path.logs': join(folder, 'logs'),
    'cluster.routing.allocation.disk.threshold_enabled': false,
  };
  const files = {
    // These options write into the install folder.
    'jvm.options': shipped('jvm.options').replace(/^.*(?:gc\.log|HeapDump|ErrorFile).*$/gm, ''),
    'log4j2.properties': shipped('log4j2.properties'),
    'opensearch.yml': JSON.stringify(settings, null, 2),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, 'config', name), text);
  if (!NOBODY) return;
  for (const name of ['.', ...readdirSync(folder, { recursive: true })]) {
    chownSync(join(folder, name), NOBODY.uid, NOBODY.gid);
  }
}

const isReady = (url) =>
  fetch(`${url}/_cluster/health?wait_for_status=yellow&timeout=1s`, { signal: AbortSignal.timeout(5000) }).then(
    ({ ok }) => ok,
    () => false,
  );

export async function startOpenSearch() {
  const folder = scratchFolder();
  const [port, transportPort] = await freePorts(2);
  configure(folder, port, transportPort);
  const log = join(folder, 'output.log');
  const output = openSync(log, 'a');
  // The script ends in an exec of Java, so the child is the server itself.
  const server = spawn(join(HOME, 'bin', 'opensearch'), [], {
    ...NOBODY,
    cwd: folder,
    stdio: ['ignore', output, output],
    env: {
      PATH: process.env.PATH,
      OPENSEARCH_JAVA_HOME: join(PREFIX, 'lib', 'jvm'),
      OPENSEARCH_PATH_CONF: join(folder, 'config'),
      OPENSEARCH_TMPDIR: join(folder, 'tmp'),
      OPENSEARCH_JAVA_OPTS: '-Xms1g -Xmx1g',
    },
  });
  process.prependListener('exit', () => server.kill('SIGKILL'));
  server.on('error', (error) => fail(`OpenSearch in ${PREFIX} cannot be run: ${error.message}`));
  const ended = once(server, 'exit');
  const url = `http://127.0.0.1:${port}`;
  for (const deadline = Date.now() + START_SECONDS * 1000; !(await isReady(url)); await sleep(300)) {
    if (server.exitCode === null && server.signalCode === null && Date.now() < deadline) continue;
    fail(`OpenSearch did not start:\n${readFileSync(log, 'utf8').slice(-2000)}`);
  }
  async function stop() {
    server.kill('SIGKILL');
    await ended;
  }
  return { url, stop };
}
