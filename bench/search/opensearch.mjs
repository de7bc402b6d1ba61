// OpenSearch as an engine, set up for its fastest round trip: one segment, no sources, no totals, one open connection.
import { Agent, request } from 'node:http';
import { batchesOf } from './corpus.mjs';
import { searchedWords, spanOf, TITLE_WEIGHT, urlWords } from './peer-input.mjs';

const ENGLISH = { type: 'text', analyzer: 'english' };
const INDEX = {
  settings: { number_of_shards: 1, number_of_replicas: 0, refresh_interval: -1, 'translog.durability': 'async' },
  mappings: {
    _source: { enabled: false },
    properties: {
      id: { type: 'integer', index: false },
      title: ENGLISH,
      url: ENGLISH,
      text: ENGLISH,
      site: { type: 'keyword' },
      lang: { type: 'keyword' },
      date: { type: 'date' },
    },
  },
};
const BOOSTS = { title: TITLE_WEIGHT, url: 1, text: 1 };
const FIELDS = Object.entries(BOOSTS).map(([field, boost]) => `${field}^${boost}`);
const SEARCH = '/passages/_search?request_cache=false&filter_path=hits.total,hits.hits.fields';
/** An id is quicker to read from a column than from the compressed stored fields. */
const REPLY = { size: 10, _source: false, stored_fields: '_none_', docvalue_fields: ['id'] };

const agent = new Agent({ keepAlive: true, maxSockets: 1 });

function send(method, url, body = '') {
  const headers = { 'content-type': 'application/json', 'content-length': Buffer.byteLength(body) };
  return new Promise((resolve, reject) => {
    const sent = request(url, { method, agent, headers }, (response) => {
      const chunks = [];
      response.on('data', (chunk) => chunks.push(chunk)).on('error', reject);
      response.on('end', () => {
        const text = Buffer.concat(chunks).toString();
        if (response.statusCode === 200) resolve(JSON.parse(text));
        else reject(new Error(`OpenSearch answered ${response.statusCode}: ${text.slice(0, 500)}`));
      });
    });
    sent.on('error', reject).end(body);
  });
}

/** Gives the size of the index in bytes. */
export async function buildOpenSearch(server, path) {
  await send('PUT', `${server}/passages`, JSON.stringify(INDEX));
  for await (const batch of batchesOf(path, 5000)) {
    const lines = batch.flatMap((document) => [{ index: {} }, { ...document, url: urlWords(document.url) }]);
    const body = lines.map((line) => `${JSON.stringify(line)}\n`).join('');
    const { errors } = await send('POST', `${server}/passages/_bulk?filter_path=errors`, body);
    if (errors) throw new Error('OpenSearch refused a document');
  }
  for (const step of ['_refresh', '_forcemerge?max_num_segments=1', '_refresh', '_flush']) {
    await send('POST', `${server}/passages/${step}`);
  }
  return (await send('GET', `${server}/passages/_stats/store`))._all.primaries.store.size_in_bytes;
}

function matchOf(kind, words) {
  if (kind === 'prefix') {
    const should = Object.entries(BOOSTS).map(([field, boost]) => ({
      prefix: { [field]: { value: words[0], boost } },
    }));
    return { bool: { should } };
  }
  const way = { all: { type: 'cross_fields', operator: 'and' }, phrase: { type: 'phrase' } }[kind];
  return { multi_match: { query: words.join(' '), fields: FIELDS, ...(way ?? { type: 'most_fields' }) } };
}

function bodyOf(query, isCounted) {
  const { kind, site, lang, years } = query;
  const [gte, lt] = years ? spanOf(years) : [];
  const filters = [site && { term: { site } }, lang && { term: { lang } }, years && { range: { date: { gte, lt } } }];
  const bool = { must: matchOf(kind, searchedWords(query)), filter: filters.filter(Boolean) };
  return JSON.stringify({ query: { bool }, ...REPLY, track_total_hits: isCounted });
}

/** `urls` are the documents' in the order of their ids. */
export function openOpenSearch(server, urls) {
  return {
    prepare(query) {
      const body = bodyOf(query, false);
      return async () => (await send('POST', server + SEARCH, body)).hits?.hits.length ?? 0;
    },
    async find(query) {
      const { total, hits = [] } = (await send('POST', server + SEARCH, bodyOf(query, true))).hits;
      return { total: total.value, urls: hits.map(({ fields }) => urls[fields.id[0] - 1]) };
    },
    close: () => agent.destroy(),
  };
}
