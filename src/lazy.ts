/** Makes a thing once. A failure is not remembered. */
export function lazy<T>(make: () => Promise<T>): { get(): Promise<T>; ifMade(): Promise<T | undefined> } {
  let made: Promise<T> | undefined;
  return {
    get() {
      made ??= make().catch((error) => {
        made = undefined;
        throw error;
      });
      return made;
    },
    ifMade: async () => made?.catch(() => undefined),
  };
}
