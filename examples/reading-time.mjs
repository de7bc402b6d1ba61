// Sorts pages by how long they take to read. Search with `length:short`, and count with `--facets length`.

/** @type {import('freshet/plugin').Plugin} */
export default {
  id: 'reading-time',
  setup({ longFrom = 5 }) {
    if (typeof longFrom !== 'number') throw new Error('longFrom must be a number of minutes');
    return {
      indexingFilter: {
        fields: ['minutes', 'length'],
        filter({ text }) {
          const minutes = Math.ceil(text.split(/\s+/).length / 200);
          return { fields: { minutes: String(minutes), length: minutes < longFrom ? 'short' : 'long' } };
        },
      },
    };
  },
};
