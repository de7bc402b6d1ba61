import { readableUrl } from './escapes.ts';

const TRACKING = new Set(
  `gclid gclsrc gbraid wbraid dclid gad_source gad_campaignid srsltid _ga _gl fbclid igshid mibextid yclid ysclid
  _openstat msclkid twclid ttclid li_fat_id mc_cid mc_eid mkt_tok _hsenc _hsmi __hstc __hssc __hsfp hsctatracking
  vero_id vero_conv oly_anon_id oly_enc_id s_kwcid wt.mc_id pk_campaign pk_kwd pk_source pk_medium pk_content
  mtm_campaign mtm_kwd mtm_keyword mtm_source mtm_medium mtm_content`.split(/\s+/),
);

const SESSION = new Set(['jsessionid', 'phpsessid', 'bv_sessionid', 'cfid', 'cftoken', 'oscsid', 'zenid']);

/** These names also number stories, sections and conference sessions, so the value decides. */
const PERHAPS_SESSION = new Set(['sid', 'sessid', 'sessionid', 'session_id']);

const PATH_SESSION = /;(?:jsessionid|phpsessid|sessionid)=[^/;]*/gi;
const COOKIELESS_ASP_NET =
  /\/\((?:(?:[A-Z]\([\w-]+\))*[SFA]\([\w-]{20,}\)(?:[A-Z]\(\w{1,19}\))*|[a-z0-5]{24})\)(?=\/)/g;

function looksLikeSessionId(value: string): boolean {
  return /^[a-z0-9]{24,}$/i.test(value) && /\d/.test(value) && /[a-z]/i.test(value);
}

function isNamed(name: string, names: readonly string[]): boolean {
  return names.some((given) => {
    const wanted = given.toLowerCase();
    return wanted.endsWith('*') ? name.startsWith(wanted.slice(0, -1)) : name === wanted;
  });
}

function isNoise(parameter: string, dropParams: readonly string[]): boolean {
  const equals = parameter.indexOf('=');
  const name = (equals < 0 ? parameter : parameter.slice(0, equals)).toLowerCase();
  if (name.startsWith('utm_') || name.startsWith('aspsessionid') || TRACKING.has(name) || SESSION.has(name)) {
    return true;
  }
  if (PERHAPS_SESSION.has(name) && looksLikeSessionId(parameter.slice(equals + 1))) return true;
  return dropParams.length > 0 && isNamed(readableUrl(name).toLowerCase(), dropParams);
}

/** A query, without its `?`, less session ids, tracking parameters and `dropParams`. The rest is left as written. */
export function cleanQuery(query: string, dropParams: readonly string[]): string {
  return query
    .replace(/;(?:jsessionid|phpsessid)=[^&;]*/gi, '')
    .split('&')
    .filter((parameter) => parameter !== '' && !isNoise(parameter, dropParams))
    .join('&');
}

export function withoutPathSession(path: string): string {
  return path.replace(PATH_SESSION, '').replace(COOKIELESS_ASP_NET, '');
}
