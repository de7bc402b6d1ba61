import { type Declared, file, GENERAL, setting } from '../declaration.ts';
import * as kind from '../kinds.ts';
import { idPatterns, ids, optionsById, type PluginSettings, parsersByType } from '../plugin-kinds.ts';

// biome-ignore format: a line for each setting reads as a table
export const PLUGINS = {
  load: setting(kind.listOf(file, 'a list of paths and names of npm packages'), [], 'The plugins to load: files, folders that are one plugin each, and npm packages.', GENERAL),
  folders: setting(kind.listOf(file, 'a list of paths of folders'), [], 'Folders in which each module and each subfolder is a plugin.', GENERAL),
  base: setting(kind.anyText('the path of a folder'), '.', "Where plugins' relative paths start and packages are looked for. A config file that names plugins makes it its own folder.", GENERAL),
  options: setting(optionsById, {}, 'The options of each plugin, under its id.', GENERAL),
  include: setting(idPatterns, [], 'If any are given, only the plugins and built-in parts whose whole id matches one are used.', GENERAL),
  exclude: setting(idPatterns, [], 'Plugins and built-in parts whose whole id matches one are not used, even if included.', GENERAL),
  parsers: setting(parsersByType, {}, 'For a media type, the parsers to try, in order. Other types go to the parsers that claim them.', GENERAL),
  indexingOrder: setting(ids, [], 'If any are given, only these indexing filters run, in this order. Otherwise all do, as they were loaded.', GENERAL),
} satisfies Declared<PluginSettings>;
