/** Phrases are parted by commas. Russian ones also match their transliterations, and all their usual forms. */

/** Where sites keep files of any kind. */
export const SHELVES = `documents, docs, resources, library, publications, reports, data, datasets, statistics, releases,
  tables, materials, disclosure, документы, документация, материалы, публикации, отчеты, отчетность, данные, статистика,
  раскрытие, реестры, издания, 资料, 数据, 统计, 报告, 公开, 文件, 出版物, 資料, 統計, データ, 報告, 刊行物, 白書,
  shuju, tongji, ziliao, toukei, tokei, shiryo`;

/** The same, in words that the comparing of links leaves out as filler. */
export const DOWNLOADS =
  /download|(?<![a-z])files(?![a-z])|скачать|загрузки|файлы|skachat|下[载載]|xiazai|ダウンロード/i;

/** Sections that often lead on to a shelf. */
export const CORRIDORS = `customers, clients, buyers, partners, dealers, wholesale, business, support, services, products,
  catalog, information, research, investors, topics, policy, sitemap, покупателям, клиентам, партнерам, дилерам, оптовикам,
  оптом, сотрудничество, поддержка, услуги, продукция, каталог, информация, деятельность, инвесторам, аналитика,
  карта сайта, 服务, 客户, 产品, 支持, 合作, 政务, 信息, 投资者, 网站地图, お客様, 法人, 製品, サポート, 情報, 政策, 投資家, サイトマップ`;

/** Pages that carry no tracked file. */
export const DEAD_ENDS = `login, logout, signin, sign up, cart, basket, checkout, account, password, careers, jobs,
  vacancies, privacy, cookies, terms, contacts, feedback, gallery, photos, video, forum, search, subscribe, print,
  вход, войти, регистрация, корзина, кабинет, вакансии, карьера, конфиденциальность, контакты, отзывы, галерея, фото,
  видео, форум, поиск, 登录, 注册, 购物车, 招聘, 隐私, 联系我们, 图片, 视频, 搜索, ログイン, カート, 採用, プライバシー,
  問い合わせ, 検索, 動画`;

/** Streams of posts, which mention everything and keep nothing up to date. */
export const STREAMS = `blog, articles, events, press, новости, блог, события, пресс, 新闻, 动态, ニュース, お知らせ, 新着`;

/** A file named in one language often lies behind a menu in another. */
export const SUBJECTS = [
  'price, pricelist, pricing, tariff, fees, прайс, прайслист, цены, стоимость, тарифы, 价格, 报价, 価格, 料金, jiage, baojia, kakaku, ryokin',
  'stock, inventory, остатки, склад, наличие, 库存, 在庫, kucun, zaiko',
  'catalog, catalogue, каталог, 目录, カタログ, mulu',
  'schedule, timetable, расписание, график, 时刻表, 日程, 時刻表, jikoku',
  'register, registry, реестр, перечень, 名单, 名录, 名簿, 一覧, mingdan, meibo, ichiran',
  'report, отчет, доклад, 报告, 報告, baogao, houkoku, hokoku',
  'budget, бюджет, 预算, 予算, yusuan, yosan',
  'population, demography, население, демография, 人口, renkou, jinko, jinkou',
  'cpi, inflation, ипц, инфляция, 物价, 消费价格, 物価, bukka',
  'gdp, national accounts, ввп, национальные счета, 生产总值, 総生産, 国民経済計算',
  'employment, labour, labor, wages, труд, занятость, зарплата, 就业, 工资, 雇用, 労働, 賃金, koyou, roudou, chingin',
  'trade, exports, imports, торговля, экспорт, импорт, 贸易, 进出口, 貿易, maoyi, boueki',
];
