/** `feed://host/path` and `feed:https://host/path` were made to open a feed reader. */
export function withoutFeedScheme(address: string): string {
  return address.replace(/^feed:(?=https?:)/i, '').replace(/^feed:(?=\/\/)/i, 'http:');
}
