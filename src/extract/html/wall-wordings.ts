/** The whole title or heading of a wall. */
export const WALL_TITLE = new RegExp(
  `^(?:${[
    '(?:please |user |member )?(?:sign|log)[ -]?(?:in|on)(?: required| page| to (?:continue|your account|\\S+)| or (?:sign up|register))?',
    '(?:error )?(?:40[13]:? ?-? ?)?(?:forbidden|unauthori[sz]ed|access (?:is )?(?:denied|restricted|blocked))',
    '(?:401 )?(?:authentication|authorization|subscription|verification|javascript) (?:is )?required',
    'just a moment|one moment, please|one more step|attention required|please wait|security check(?:point)?',
    '(?:human|bot) verification|robot check|(?:re)?captcha|ddos-guard|are you (?:a )?(?:robot|human)',
    "making sure you['’]re not a bot|pardon our interruption|request (?:rejected|blocked)|(?:429 )?too many requests",
    'before you continue(?: to .*)?|cookie consent|we (?:value|care about) your privacy|your privacy choices',
    'subscribe to (?:read|continue)(?: reading)?|subscribers only',
    'anmeld(?:en|ung)|zugriff verweigert|connexion|se connecter|accès refusé|iniciar sesión|acceso denegado|accedi',
    'вход(?: в систему| на сайт)?|войти|авторизация|доступ (?:запрещ[её]н|ограничен)|вы не робот|проверка браузера|один момент',
    '(?:用户|用戶|会员|會員|请|請|账号)?(?:登录|登陆|登入)|统一身份认证|(?:百度)?(?:安全|人机|人機|访问)(?:验证|驗證)|(?:拒绝|禁止)访问|访问(?:被拒绝|受限)|请稍候|請稍候',
    'ログイン|サインイン|アクセス(?:が)?拒否(?:されました)?|しばらくお待ちください|セキュリティ(?:チェック|確認)',
  ].join('|')})[.…!?！？。]*$`,
  'iu',
);

/** What a wall says to its visitor. A text about walls has their nouns, but not these sentences. */
export const DEMAND = new RegExp(
  [
    // Signing in
    "(?:sign|log) ?in (?:or \\w+(?: \\w+){0,3} )?to (?:continue|(?:read|view|see|access) (?!comments))|you(?: must|(?:['’]ll)? need to| have to) (?:be )?(?:sign|log)(?:g?ed)? ?in(?! to (?:post|leave|comment|reply))",
    'this (?:content|post|page) is password[ -]protected|your session has expired',
    'melden sie sich an, um|connectez-vous pour|inicia sesión para',
    '(?:войдите|авторизуйтесь),? (?:чтобы|для) (?:продолж|прочит|чит|просмотр|получ)|(?:необходимо|требуется) (?:авториз|войти)',
    '[请請]先?(?:登录|登陆|登入)(?![后後]?.{0,2}(?:评论|評論|留言))|(?:登录|登陆|登入)[后後].{0,4}(?:查看|阅读|閱讀|访问|继续)|ログイン(?:してください|が必要)',
    // Challenges
    "(?:verify(?:ing)?|confirm|prove|mak(?:e|ing) sure|show)(?: that)? you(?: are|['’]re) (?:a |not a )?(?:human|(?:ro)?bot)",
    'checking (?:your browser|if the site connection)|review the security of your connection|unusual traffic from your',
    '(?:complete|solve) the (?:security check|captcha|challenge)|(?:type|enter) the characters you see|press (?:&|and) hold',
    'your request is being verified|this website (?:is using|uses) a security service',
    '(?:please|you need to|you must|^) ?(?:enable|turn on|activate) (?:javascript|js\\b|cookies)|javascript is (?:required|disabled|not available)|(?:site|page|app) requires javascript',
    'aktivieren sie javascript|activer javascript|kein roboter|pas un robot|no eres un robot',
    'вы не робот|вы человек|а не робот|провер(?:ка|яем) (?:вашего |ваш )?браузер|включите (?:поддержку )?javascript|введите (?:символы|код с картинки)',
    '[请請](?:先)?完成.{0,6}(?:验证|驗證)|完成验证后|[请請][输輸]入(?:验证码|驗證碼)|[拖滑]动.{0,4}滑块|(?:确认|验证|驗證|確認)[您你]是(?:否是)?(?:真人|人类|人類)|正在(?:检查|验证|檢查)[您你]的(?:浏览器|瀏覽器)|[请請](?:启用|开启|啟用) ?javascript|(?:访问|请求)过于频繁',
    'ロボットでは(?:ない|ありません)|人間であることを(?:確認|証明)|ブラウザを確認して|javascript ?を有効に',
    // Refusals
    "you (?:do not|don['’]t) have (?:permission|access) to|you(?: have|['’]ve) been blocked|you are not authori[sz]ed to|access to this (?:page|site|resource) (?:has been|is) (?:denied|restricted|blocked)|requested url was rejected|not available in your (?:country|region)",
    'доступ (?:к \\S+ (?:\\S+ )?)?(?:запрещ[её]н|ограничен)|у вас нет (?:прав|доступа)|[您你](?:没有|沒有|无|無)(?:访问)?[权權]|访问被拒绝|アクセス(?:する)?権限がありません|アクセスが拒否されました',
    // Consent
    '\\bwe(?: and our (?:\\d+ )?partners)? (?:use|store and/or access) (?:cookies|information)|(?:accept|reject) all(?: cookies)?\\W*$|accept cookies to',
    'wir (?:und unsere partner )?(?:verwenden|nutzen) cookies|alle akzeptieren|nous utilisons des cookies|tout accepter|(?:usamos|utilizamos) cookies|accetta tutt[io]',
    'мы используем (?:файлы )?cookie|我[们們]使用 ?cookie|(?:cookie|クッキー) ?(?:を使用して|の使用に同意)',
    // Payment
    'subscribe (?:now |today )?to (?:continue|keep reading|read|unlock)|to (?:continue|keep) reading,? (?:please )?(?:subscribe|sign|log|register)|(?:article|content|post|story) is (?:only |exclusively )?(?:available |reserved )?(?:only )?(?:for|to) (?:paid |paying |our |premium )?(?:subscribers|members)|reached your (?:free |monthly )*(?:article )?limit',
    'nur für abonnenten|réservée? aux abonnés|exclusivo para suscriptores|riservato agli abbonati',
    'только (?:для )?подписчик|оформите подписку,? чтобы|(?:订阅|訂閱|付费|付費)[后後].{0,4}(?:阅读|閱讀|查看)|[仅僅]限(?:会员|會員|订阅|付费)|会員限定(?:記事)?です|続きを読むには',
  ].join('|'),
  'iu',
);
