export const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi;

const turnsIn = (token: string): number => token.match(/\d+|[a-z]+|[A-Z]+/g)?.length ?? 0;

/** A hash or a random key: letters and digits that alternate as no name's do. */
export function isOpaque(token: string): boolean {
  if (!/\d/.test(token) || !/[a-z]/i.test(token)) return false;
  const turns = turnsIn(token);
  if (/^[\da-f]+$/i.test(token)) return token.length >= 12 || (token.length >= 6 && turns >= 4);
  const hasWordOrDate = /20[0-3]\d|[a-z]{5}|[A-Z][a-z]{3}|[qQ][1-4]/.test(token);
  const isMixed = (/[a-z]/.test(token) && /[A-Z]/.test(token)) || token.length >= 12;
  if (/^[A-Z\d]{5,6}$/.test(token)) return turns >= 4 && !hasWordOrDate;
  // A long key may spell a word by chance, but no name changes between digits and both cases so often.
  if (
    token.length >= 12 &&
    turns >= 7 &&
    /\d[A-Z][a-z]+[A-Z]+\d+[A-Z]/.test(token) &&
    !/20[0-3]\d|[QH][1-4]/.test(token)
  )
    return true;
  const turnRate = turns / token.length;
  if (token.length >= 20) return turnRate > (hasWordOrDate ? 0.5 : 0.3);
  return token.length >= 7 && turnRate > 0.45 && isMixed && !hasWordOrDate;
}

/** Upload folders are named at random far more often than files are, so less is asked of their keys. */
function isFolderKey(token: string): boolean {
  if (/^(?:(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{2,5}|[\da-f]{3})$/.test(token)) return true;
  if (/20[0-3]\d|^(?:[A-Z][a-z]+)+\d*$/.test(token)) return false;
  const isUnspeakable =
    token.length >= 8 && /[b-df-hj-np-tv-xz]{5}|q[^u]/.test(token) && /[qxzjvw].*[qxzjvw]/.test(token);
  const isJumbled = token.length >= 4 && /[a-z][A-Z]/.test(token) && !/[A-Z][a-z]{3}|[a-z]{4}|[A-Z]{4}/.test(token);
  return isUnspeakable || isJumbled || (token.length >= 8 && /[a-z]\d+[a-z]/.test(token) && !/[a-z]{6}/.test(token));
}

export const withoutFolderKeys = (path: string): string =>
  path
    .replace(UUID, '')
    .replace(/(?<=^|\/)[a-z\d]+(?=\/|$)|[a-z\d]{8,}/gi, (token) => (isFolderKey(token) ? '' : token));

const isScrambled = (key: string): boolean =>
  turnsIn(key) >= 4 &&
  /[a-z]/.test(key) &&
  /.[A-Z]/.test(key) &&
  !/[A-Z][a-z]{3}|[a-z]{4}|20[0-3]\d|Q[1-4]|FY|[vV]\d/.test(key);

/** Five random signs that a site adds to every upload's name, or seven that it adds to a name already taken. */
export const withoutRandomSuffix = (stem: string): string =>
  stem
    .replace(/(?<=.{4})_[a-zA-Z\d]{7}$/, (key) => (isScrambled(key.slice(1)) ? '' : key))
    .replace(/(?<=[a-z\d][-_])(?!.*(?:q[1-4]|[1-4]q|v\d|\d\d))(?=.*\d)[a-z\d]{5}$/i, (key) =>
      turnsIn(key) >= 3 && stem.length > 20 ? '' : key,
    );
