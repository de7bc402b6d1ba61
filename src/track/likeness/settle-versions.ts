import type { Traits } from './traits.ts';

/** `8.6` alone may be a table's number. Beside `7.6.4` under the same name, it is a version. */
export function settleVersions(all: readonly Traits[]): void {
  const versioned = new Set(all.filter(({ name }) => name.version.length > 2).map(({ name }) => name.joined));
  for (const traits of all) {
    const { joined, version, numbers } = traits.name;
    if (
      versioned.has(joined) &&
      version.length === 0 &&
      numbers.length === 2 &&
      traits.link.url.includes(numbers.join('.'))
    )
      traits.name = { ...traits.name, version: numbers.map(Number), numbers: [] };
  }
}
