// Which links are followed, and what they pass on.
import { UsageError } from '../../config/errors.ts';
import { compileRules } from '../../url/rules.ts';
import { type Mapping, numeric, renamed, type Translation } from './translation.ts';

const [INTERNAL, EXTERNAL] = ['db.ignore.internal.links', 'db.ignore.external.links'];
const [MODE, REDIRECTS] = [`${EXTERNAL}.mode`, 'db.ignore.also.redirects'];
const [INTERNAL_ANCHORS, EXTERNAL_ANCHORS] = ['linkdb.ignore.internal.links', 'linkdb.ignore.external.links'];
const A_STRANGER = 'http://www.any-other-site.example/';

function area(t: Translation): void {
  const rules = t.settings.get('scope.rules')?.raw as string[] | undefined;
  const staysHome = t.flag(EXTERNAL);
  if (staysHome) {
    t.set('scope.within', /^byDomain$/i.test(t.text(MODE) ?? '') ? 'domain' : 'host', [EXTERNAL, MODE]);
    t.set('scope.movedSeeds', t.flag(REDIRECTS) === false, [EXTERNAL, REDIRECTS]);
  } else if (staysHome === false || (rules && t.folder)) {
    t.set('scope.within', 'anywhere', staysHome === false ? EXTERNAL : "Nutch's default");
    if (compileRules(rules ?? [])(A_STRANGER) === undefined)
      t.remark(
        EXTERNAL,
        'is false and no filter limits the hosts, so a crawl goes on across the web; give it a --depth',
      );
  } else if (t.folder) {
    t.remark(
      EXTERNAL,
      "is not set and there is no URL filter, so a crawl keeps to each seed's folder; false lets it go anywhere",
    );
  }
}

function internalLinks(t: Translation): void {
  const ignored = t.flag(INTERNAL);
  if (ignored && t.version === undefined) {
    throw new UsageError(
      `${INTERNAL} (${t.properties.get(INTERNAL)?.where}) drops the texts of same-host links in Nutch 1.2, and the links themselves today; say which with --nutch 1.2 or --nutch current`,
    );
  }
  if (t.version !== '1.2') t.set('scope.sameHostLinks', ignored === undefined ? undefined : !ignored, INTERNAL);
  if (t.version === 'current' && ignored) t.set('scope.sitemaps', false, INTERNAL);
  const own = t.version === '1.2' ? t.either(INTERNAL, INTERNAL_ANCHORS) : INTERNAL_ANCHORS;
  const [internal, external] = [t.flag(own), t.flag(EXTERNAL_ANCHORS)];
  if (internal === undefined && external === undefined) return;
  const kept = internal ? (external ? 'none' : 'external') : external ? 'internal' : 'all';
  t.set('extract.anchors', kept, [own, EXTERNAL_ANCHORS]);
}

function outlinks(t: Translation): void {
  const most = t.number('db.max.outlinks.per.page');
  if (most !== undefined) t.set('scope.linksPerPage', most < 0 ? '' : Math.floor(most), 'db.max.outlinks.per.page');
  if (most !== undefined && (most < 0 || most > 10_000))
    t.set('extract.maxLinks', 1_000_000, 'db.max.outlinks.per.page');
  if (t.flag('db.update.additions.allowed') === false) {
    t.set('scope.linksPerPage', 0, 'db.update.additions.allowed');
    t.set('scope.sitemaps', false, 'db.update.additions.allowed');
    t.set('feeds.perSource', 0, 'db.update.additions.allowed');
  } else t.accounted.add('db.update.additions.allowed');
}

export const LINKS: Mapping[] = [
  {
    names: [EXTERNAL, MODE, REDIRECTS],
    becomes: '`scope.within`: `host` or `domain` if true, else `anywhere`; and `scope.movedSeeds`',
    otherwise: `it counts only when ${EXTERNAL} is true`,
    apply: area,
  },
  {
    names: [INTERNAL, INTERNAL_ANCHORS, EXTERNAL_ANCHORS],
    becomes: "`extract.anchors`. From today's Nutch, the first is `scope.sameHostLinks = false`",
    otherwise: `${INTERNAL} decides that in Nutch 1.2`,
    apply: internalLinks,
  },
  {
    names: ['db.max.outlinks.per.page', 'db.update.additions.allowed'],
    becomes: '`scope.linksPerPage`. Negative: all. With no additions: 0',
    apply: outlinks,
  },
  {
    names: ['db.max.anchor.length', 'linkdb.max.anchor.length'],
    becomes: '`extract.maxAnchor`',
    otherwise: 'its newer name is set too',
    apply: (t) =>
      t.setNumber('extract.maxAnchor', t.either('linkdb.max.anchor.length', 'db.max.anchor.length'), [
        1,
        200,
        'unlimited',
      ]),
  },
  renamed('parser.html.form.use_action', 'extract.formLinks', 'flag'),
  numeric('db.score.injected', 'scope.seedScore', [0, 1e6]),
  numeric('db.score.link.internal', 'scope.internalWeight', [0, 100]),
  numeric('db.score.link.external', 'scope.externalWeight', [0, 100]),
];
