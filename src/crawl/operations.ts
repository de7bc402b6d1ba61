// All that `freshet.ts` calls in this folder, so that a search loads none of it.
export { checkData } from './check.ts';
export { explain } from './explain.ts';
export { importLines } from './import.ts';
export { inspect } from './inspect.ts';
export { removePage, restorePage, showPage } from './pages.ts';
export { ReaderPool } from './reader-pool.ts';
export { crawlOnce, indexedWhenDone, keepFresh } from './running.ts';
export { mergeOptions } from './source-options.ts';
export { addSources, removeSource, reportSources } from './sources.ts';
