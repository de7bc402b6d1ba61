// Times an engine on classes of queries.
export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const mean = (values) => sum(values) / values.length;
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function seconds(work) {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}

/** Takes the classes in turns, so that code is compiled for all of them together. */
async function warmUp(engine, classes, { rounds, maxSeconds }) {
  const deadline = performance.now() + maxSeconds * 1000;
  for (let round = 0; round < rounds && performance.now() < deadline; round++) {
    for (const { warmUp } of classes) await (await engine.prepare(warmUp[round % warmUp.length]))();
  }
}

/** For each class by name, its queries' milliseconds and numbers of hits. Each is run once, after a warm-up on others. */
export async function timeQueries(engine, classes, warmth) {
  const count = classes[0].timed.length;
  await warmUp(engine, classes, warmth ?? { rounds: count * 5, maxSeconds: 15 });
  const results = Object.fromEntries(classes.map(({ name }) => [name, { times: [], hits: [] }]));
  // In turns again, so that a slow moment of the machine falls on no one class.
  for (let at = 0; at < count; at++) {
    for (const { name, timed } of classes) {
      const run = await engine.prepare(timed[at]);
      const began = performance.now();
      const hits = await run();
      results[name].times.push(performance.now() - began);
      results[name].hits.push(hits);
    }
  }
  return results;
}
