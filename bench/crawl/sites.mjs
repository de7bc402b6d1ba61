// Serves Debian's manuals from memory, each on a loopback address of its own. Run as a child process, it sends the
// seeds when it is ready and the number of requests when it is asked.
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';

const HANDBOOK = '/usr/share/doc/debian-handbook/html';
const OTHERS = ['/usr/share/doc/postgresql-doc-15/html', '/usr/share/doc/python3.11/html'];

if (![HANDBOOK, ...OTHERS].every(existsSync)) {
  console.error('The manuals are missing: apt-get install debian-handbook postgresql-doc-15 python3.11-doc');
  process.exit(1);
}

let pagesServed = 0;
let bytes = 0;

function pagesIn(folder) {
  const pages = new Map();
  for (const name of readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.html'))) {
    // Links to the internet turn to a loopback address that is no seed, so that no crawler can leave the machine.
    const html = readFileSync(join(folder, name), 'utf8');
    const body = Buffer.from(
      html.replace(/(href|src|action)="\s*(?:https?:|ftp:|file:)?\/\/+/g, '$1="http://127.0.3.1:1/'),
    );
    pages.set(`/${name}`, body);
    bytes += body.length;
  }
  return pages;
}

async function serve(pages, address) {
  const server = createServer((request, response) => {
    const body = pages.get(request.url.split('?')[0]);
    if (body) pagesServed += 1;
    response.writeHead(body ? 200 : 404, {
      'content-type': 'text/html; charset=utf-8',
      'content-length': body?.length ?? 0,
    });
    response.end(body);
  });
  await once(server.listen(0, address), 'listening');
  return `http://${address}:${server.address().port}/index.html`;
}

const languages = readdirSync(HANDBOOK).filter((name) => existsSync(join(HANDBOOK, name, 'index.html')));
const manuals = [...languages.map((name) => join(HANDBOOK, name)), ...OTHERS].map(pagesIn);
const seeds = await Promise.all(manuals.map((pages, i) => serve(pages, `127.0.2.${i + 1}`)));

process.on('message', () => {
  process.send({ pagesServed });
  pagesServed = 0;
});
process.on('disconnect', () => process.exit());
process.send({ seeds, pages: manuals.reduce((sum, { size }) => sum + size, 0), bytes });
