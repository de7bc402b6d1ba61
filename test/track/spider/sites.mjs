// Differently built sites, made in memory. Each has a stale address, the current file and some thousands of pages.
const range = (count) => Array.from({ length: count }, (_, at) => at);
const words = (list) => list.split(', ');
/** A made-up word for each number. */
const coin = (n) => [...String(n * 7919 + 13)].map((digit) => 'bdgklmnprz'[digit] + 'aiou'[digit % 4]).join('');

function builder(origin, menu) {
  const pages = new Map();
  const put = (path, title, links = []) => {
    const all = [...menu, ...links].map(([to, text, row = '']) => ({
      url: new URL(to, origin).href,
      text,
      row,
      column: '',
      heading: '',
    }));
    pages.set(origin + path, { kind: 'page', url: origin + path, title, links: all });
  };
  /** Makes a page for each of many entries, and gives the links to them. */
  const fill = (count, entry) =>
    range(count)
      .map(entry)
      .map(([path, title]) => put(path, title) ?? [path, title]);
  put('/', 'Home');
  for (const [path, title] of menu) put(path, title);
  return { origin, pages, put, fill };
}

const site = ({ origin, pages }, name, stale, file, more = {}) => ({
  name,
  home: `${origin}/`,
  pages,
  stale: new URL(stale, origin).href,
  file: new URL(file, origin).href,
  ...more,
});

function supplier() {
  const menu = words('О компании, Новости, Каталог, Проекты, Статьи, Вакансии, Партнёрам, Контакты').map((text, n) => [
    `/node/${n}`,
    text,
  ]);
  const s = builder('http://opt.test', menu);
  for (const [n, [path, text]] of menu.entries()) {
    const links = s.fill(250, (i) => [`/node/${10000 + n * 250 + i}`, `Материал ${coin(n * 250 + i)}`]);
    if (n === 1) links.push(['/upload/price_2025-01-10.xls', 'Прайс-лист']);
    if (n === 6) links.splice(90, 0, ['/node/77', 'Оптовым покупателям']);
    s.put(path, text, links);
  }
  s.put('/node/77', 'Оптовым покупателям', [...s.fill(9, (i) => [`/node/${80 + i}`, coin(i)]), ['/node/481', 'Цены']]);
  s.put('/node/481', 'Цены', [
    ['/upload/a7f/price_2025-06-01.xlsx', 'Прайс-лист'],
    ['/upload/zayavka.xls', 'Бланк заявки'],
  ]);
  return site(
    s,
    'Russian supplier, opaque ids, an old copy in the news',
    '/upload/1c9/price_2024-04-01.xls',
    '/upload/a7f/price_2025-06-01.xlsx',
  );
}

function megaMenu() {
  const menu = range(300).map((n) => [`/c/${coin(n)}`, coin(n + 500)]);
  menu.splice(260, 0, ['/help', 'Support']);
  const s = builder('http://parts.test', menu);
  for (const [n, [path, text]] of menu.entries())
    s.put(
      path,
      text,
      s.fill(6, (i) => [`/p/${n * 6 + i}`, coin(n * 6 + i)]),
    );
  s.put('/help', 'Support', [...s.fill(12, (i) => [`/help/${coin(i)}`, coin(i)]), ['/help/r', 'Resources']]);
  s.put('/help/r', 'Resources', [...s.fill(8, (i) => [`/r/${i}`, coin(i)]), ['/r/t', 'Fitment guides']]);
  const file = 'http://cdn.other.test/x/fitment-guide-may-2025.pdf';
  s.put('/r/t', 'Guides', [[file, 'Download']]);
  return site(s, 'English shop, a mega-menu, the file on another host', '/assets/fitment-guide-jan-2023.pdf', file);
}

function ministry() {
  const menu = words('組織案内, 政策, 報道発表, 統計情報, 申請・手続, 採用情報, 審議会, 予算').map((text, n) => [
    `/m${n}/index.html`,
    text,
  ]);
  const s = builder('http://sho.test', menu);
  for (const [n, [path, text]] of menu.entries()) {
    const links = s.fill(200, (i) => [`/m${n}/${100000 + i}.html`, `${coin(i)}調査`]);
    s.put(path, text, n === 3 ? [...links, ['/m3/100900.html', '人口動態調査']] : links);
  }
  const years = range(7).map((n) => [`/m3/${200000 + n}.html`, `令和${n + 1}年`]);
  s.put('/m3/100900.html', '人口動態調査', years);
  for (const [n, [path, text]] of years.entries()) s.put(path, text, [[`/content/r0${n + 1}_jinko.xlsx`, 'Excel']]);
  return site(s, 'Japanese ministry, a page for each era year', '/content/r02_jinko.xlsx', '/content/r07_jinko.xlsx', {
    list: `${s.origin}/m3/100900.html`,
  });
}

function bureau() {
  const menu = words('机构概况, 新闻动态, 政务公开, 统计数据, 办事服务, 互动交流, 专题专栏').map((text, n) => [
    `/col/col${n}/`,
    text,
  ]);
  const s = builder('http://tjj.test', menu);
  for (const [n, [path, text]] of menu.entries())
    s.put(
      path,
      text,
      s.fill(250, (i) => [`/art/${n}_${i}.html`, `${coin(i)}工作会议`]),
    );
  s.put('/col/col3/', '统计数据', [...s.fill(10, (i) => [`/col/col3${i}/`, coin(i)]), ['/col/col99/', '月度数据']]);
  const posts = words('工业生产情况, 社会消费品零售总额, 固定资产投资').flatMap((subject, k) =>
    range(17).map((n) => {
      const title = `${2024 + Math.floor(n / 12)}年${(n % 12) + 1}月${subject}`;
      s.put(`/art/9_${k}_${n}.html`, title, [[`/attach/${7000000 + k * 100 + n}.xlsx`, `${title}.xlsx`]]);
      return [`/art/9_${k}_${n}.html`, title];
    }),
  );
  s.put('/col/col99/', '月度数据', posts);
  const more = { text: '2024年2月社会消费品零售总额', list: `${s.origin}/col/col99/` };
  return site(
    s,
    'Chinese bureau, a landing page for each edition',
    '/attach/7000101.xlsx',
    '/attach/7000116.xlsx',
    more,
  );
}

function scripted() {
  const s = builder('http://agency.test', [
    ['/about', 'About'],
    ['/news', 'News'],
  ]);
  s.put(
    '/news',
    'News',
    s.fill(2000, (i) => [`/news/${coin(i)}`, coin(i)]),
  );
  s.put('/what-we-do/licensing/licensed-lenders', 'Lenders', [['/f/licensed_lenders_20250601.csv', 'CSV']]);
  const entries = [...s.pages.keys()].map((url) => ({ url }));
  s.pages.set(`${s.origin}/sitemap.xml`, { kind: 'sitemap', pages: [], sitemaps: [{ url: `${s.origin}/pages.xml` }] });
  s.pages.set(`${s.origin}/pages.xml`, { kind: 'sitemap', pages: entries, sitemaps: [] });
  return site(
    s,
    'English agency, the page only in a sitemap',
    '/f/licensed_lenders_20230101.csv',
    '/f/licensed_lenders_20250601.csv',
  );
}

function bank() {
  const menu = words('О банке, Архив статистики резервов, Пресс-центр, Деятельность, Статистика, Контакты').map(
    (text, n) => [`/s${n}/`, text],
  );
  const s = builder('http://bank.test', menu);
  s.put(
    '/s1/',
    'Архив',
    range(4).map((n) => [`/vfs/rezervy_${2021 + n}.xlsx`, `Резервы, ${2021 + n}`]),
  );
  s.put(
    '/s2/',
    'Пресс-центр',
    s.fill(1500, (i) => [`/press/${i}/`, i % 10 ? coin(i) : `Резервы выросли: ${coin(i)}`]),
  );
  s.put('/s4/', 'Статистика', [...s.fill(12, (i) => [`/s4/${i}/`, coin(i)]), ['/s4/ext/', 'Внешний сектор']]);
  s.put('/s4/ext/', 'Внешний сектор', [
    ...s.fill(6, (i) => [`/s4/ext/${i}/`, coin(i)]),
    ['/s4/ext/r/', 'Международные резервы'],
  ]);
  s.put('/s4/ext/r/', 'Международные резервы', [['/vfs/rezervy_2025.xlsx', 'Резервы, 2025']]);
  return site(
    s,
    'Russian bank, an archive nearer than the current page',
    '/vfs/rezervy_2022.xlsx',
    '/vfs/rezervy_2025.xlsx',
  );
}

function project() {
  const menu = words('Blog, Community, Manual, Get it, Sponsors').map((text, n) => [`/${coin(n)}/`, text]);
  const s = builder('http://tool.test', menu);
  const posts = s.fill(300, (i) => [`/blog/${i}`, i % 30 ? coin(i) : `Quill 1.${i / 30}.0 is out`]);
  for (const n of range(10)) s.put(`/blog/${n * 30}`, 'Release', [[`/dist/quill-1.${n}.0.tar.gz`, 'source']]);
  s.put(menu[0][0], 'Blog', posts);
  s.put(
    menu[2][0],
    'Manual',
    s.fill(1200, (i) => [`/manual/${coin(i)}`, coin(i)]),
  );
  s.put(menu[3][0], 'Get it', [
    ['/dist/quill-1.12.1.tar.gz', 'source'],
    ['/dist/quill-1.12.1.tar.gz.asc', 'signature'],
  ]);
  return site(s, 'Software project, old releases in its blog', '/dist/quill-1.2.0.tar.gz', '/dist/quill-1.12.1.tar.gz');
}

export const SITES = [supplier, megaMenu, ministry, bureau, scripted, bank, project].map((make) => make());
export const NOW = Date.UTC(2025, 5, 15);
