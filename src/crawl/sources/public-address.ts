// Only http, https, ftp and file URLs become hits, so a page under a plugin's scheme needs another address.
import { UsageError } from '../../config/errors.ts';
import type { PluginSet } from '../../config/plugin-set.ts';
import { mappedUrl, protocolFor } from '../../net/protocol-plugin.ts';
import { publicUrlOf, type SourceOptions } from '../../store/sources.ts';
import type { SourceRow } from '../../store/tables.ts';
import { isPluginUrl } from '../../url/url-normalizer.ts';
import { digest } from '../digest.ts';
import type { Refusal } from '../frontier/link-rules.ts';
import type { Content } from '../read/content.ts';

export function checkShowable(seed: string, options: SourceOptions, plugins: PluginSet | undefined): void {
  if (!isPluginUrl(seed) || options.publicUrl || protocolFor(seed, plugins)?.part.publicUrl) return;
  throw new UsageError(`hits cannot show an address like ${seed}; give the one that people open with --public-url`);
}

/** With the address that the page's protocol gives it. Throws `PluginError`. */
export function withPublicUrl(content: Content, url: string, plugins: PluginSet | undefined): Content {
  const publicUrl = mappedUrl(url, plugins);
  if (publicUrl === undefined) return content;
  return { ...content, page: { ...content.page, publicUrl }, contentHash: digest(content.contentHash, publicUrl) };
}

export function addressRefusal(url: string, { page }: Content, sources: readonly SourceRow[]): Refusal | undefined {
  if (!isPluginUrl(url) || page.publicUrl || !isPluginUrl(publicUrlOf(url, sources))) return undefined;
  return { reason: 'no-public-url', message: 'It has no address that a hit can show.', rule: '--public-url' };
}
