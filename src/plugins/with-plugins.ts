import type { Config } from '../config/settings.ts';

/** The configuration with its plugins loaded. Where the settings ask for nothing, not even the loader is. */
export async function withPlugins<Given extends Config>(
  config: Given,
  warn: (message: string) => void,
): Promise<Given> {
  const { base: _base, ...asked } = config.settings.plugins;
  if (config.plugins || Object.values(asked).every((value) => Object.keys(value).length === 0)) return config;
  const { loadPlugins } = await import('./load.ts');
  return { ...config, plugins: await loadPlugins(config.settings.plugins, warn) };
}
