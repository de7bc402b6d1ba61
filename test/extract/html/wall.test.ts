import { expect, test } from 'vitest';
import { prose, read } from '../pages.ts';

const FORM =
  '<form><label>Name</label><input name="u"><label>Password</label><input type="password"><button>Go</button></form>';
const SCRIPTS_NOTICE = '<noscript>Please enable JavaScript.</noscript>';

test.each([
  ['a sign-in form', `<title>Example</title><nav><a href="/">Home</a></nav>${FORM}`],
  ['a sign-in page with its terms', `<title>Log in | Example</title><p>${prose('terms', 8)}</p>${FORM}`],
  ['a demand to sign in', '<h1>Big news</h1><p>Please sign in to continue.</p>'],
  [
    "Cloudflare's challenge",
    '<title>Just a moment...</title><noscript>Enable JavaScript and cookies to continue</noscript>',
  ],
  ['a challenge with no words', '<script id="anubis_challenge" type="application/json">{}</script>'],
  ["DDoS-Guard's challenge", '<title>DDoS-Guard</title><h1>Checking your browser before accessing a.test</h1>'],
  ['a bare captcha', '<div class="g-recaptcha"></div>'],
  ['an empty shell', `<title>Big news</title>${SCRIPTS_NOTICE}<div id="root"></div>`],
  ['a refusal', '<title>403 Forbidden</title><h1>403 Forbidden</h1><hr>nginx'],
  [
    'a consent wall',
    '<div class="cookie-banner"><p>We use cookies to improve things.</p><button>Accept all</button></div>',
  ],
  ['a paywall', `<h1>Big news</h1><p>${prose('news', 1)}</p><p>Subscribe to continue reading.</p>`],
  ['a Chinese challenge', '<p>请完成下方验证后继续访问</p>'],
  ['a Japanese paywall', '<h1>速報</h1><p>この記事は有料会員限定です。</p>'],
  ['a Russian challenge', '<p>Подтвердите, что вы не робот</p>'],
])('%s is a wall', async (_, html) => expect((await read(html)).wall).toBe(true));

test.each([
  ['an article with a sign-in box beside it', `<p>${prose('news', 1)}</p><div class="sidebar">${FORM}</div>`],
  ['an article with an unmarked sign-in box', `${FORM}<p>${prose('news')}</p>`],
  [
    'an article about captchas',
    `<title>Captcha</title><p>"Verify you are human", it says.</p><p>${prose('it', 30)}</p>`,
  ],
  ['a short note about captchas', '<title>Why captchas fail</title><p>A captcha stops people more than bots.</p>'],
  [
    'a short notice with banners',
    `${SCRIPTS_NOTICE}<p>Closed on Monday.</p><div class="cookie-banner">We use cookies.</div>`,
  ],
  ['a short post that takes comments', '<p>Closed on Monday.</p><p>You must be logged in to post a comment.</p>'],
  ['an empty page', '<title>Photo</title><img src="a.jpg">'],
])('%s is no wall', async (_, html) => expect((await read(html)).wall).toBeUndefined());
