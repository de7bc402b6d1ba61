import { scratch } from '../support/scratch.ts';

/** A module whose default export has this id and these properties. */
export const plugin = (id, properties) => `export default { id: '${id}', ${properties} };`;

/** The settings that load a plugin for each id, in this order. */
export function loading(byId, more = {}) {
  const files = Object.entries(byId).map(([id, properties]) => [`${id}.mjs`, plugin(id, properties)]);
  return { plugins: { base: scratch(Object.fromEntries(files)), load: files.map(([name]) => name), ...more } };
}
