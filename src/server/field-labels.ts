import type { Hit } from '../search/result.ts';

/** What plugins have added to a hit, as people read it. */
export const fieldLabels = ({ fields = {} }: Hit): string[] =>
  Object.entries(fields).map(([name, values]) => `${name}: ${values.join(', ')}`);
