import { writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { FreshetError, messageOf, UsageError } from '../../config/errors.ts';
import { CONFIG_FILE, fromSetFlag } from '../../config/load.ts';
import { starterFile, tomlValue } from '../../config/manual.ts';
import { type Choice, fullKey, resolveConfig } from '../../config/resolve.ts';
import { DECLARATIONS } from '../../config/settings.ts';
import { checkSearchFiles } from '../../search/search-files.ts';
import { counted } from '../../server/readable.ts';
import { answer, type Invocation, withEngine } from '../invocation.ts';
import type { NutchVersion } from '../nutch.ts';
import { type Line, styled } from '../terminal.ts';

/** Valid TOML, so that it can be saved as a config file. */
function choiceLine(choice: Choice): Line {
  const { key, value, origin } = choice;
  const written = value === undefined ? '' : DECLARATIONS.get(key)?.kind.write(value);
  const assignment = `${fullKey(choice)} = ${tomlValue(written)}`.padEnd(44);
  return [origin === 'default' ? assignment : styled(assignment, 'bold'), styled(`  # ${origin}`, 'dim')];
}

export function show(invocation: Invocation): void {
  const choices = invocation.config.choices.map((choice) => ({
    ...choice,
    value: DECLARATIONS.get(choice.key)?.kind.conceal?.(choice.value) ?? choice.value,
  }));
  const byKey = choices.map((choice) => [fullKey(choice), { value: choice.value ?? null, origin: choice.origin }]);
  answer(invocation, Object.fromEntries(byKey), () => choices.map(choiceLine));
}

export async function check(invocation: Invocation): Promise<void> {
  // The rest was checked as it was loaded. Selectors are checked by the engine as it opens.
  await withEngine(invocation, async () => undefined);
  const { file = null, notes } = invocation.config;
  const problems = checkSearchFiles(invocation.config.settings);
  const valid = file
    ? `The settings in ${file} are valid.`
    : `The settings are valid. There is no ${CONFIG_FILE} here.`;
  answer(invocation, { ok: problems.length === 0, file, problems, notes }, () =>
    problems.length > 0 ? problems : [valid],
  );
  if (problems.length > 0) throw new UsageError('searches pass over those lines; mend or remove them');
}

function writeNew(file: string, text: string, mend: string, mode?: number): Promise<void> {
  return writeFile(file, text, { flag: 'wx', mode }).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'EEXIST') throw new FreshetError(`${file} exists already; ${mend}`);
    throw new FreshetError(`cannot write ${file}: ${messageOf(error)}`);
  });
}

export async function init(options: { config?: string; json?: boolean }): Promise<void> {
  const file = resolve(options.config ?? (process.env.FRESHET_CONFIG || CONFIG_FILE));
  await writeNew(file, starterFile(), 'edit it, or name another with --config');
  answer({ json: options.json === true }, { file }, () => [`Wrote ${file}.`]);
}

export async function importNutch(
  path: string,
  options: { set?: string[]; nutch?: NutchVersion; json?: boolean },
): Promise<void> {
  const [{ translateNutch }, { tomlOf }] = await Promise.all([
    import('../../nutch/translate.ts'),
    import('../../nutch/toml.ts'),
  ]);
  const set = (options.set ?? []).map(fromSetFlag);
  const own = set.find(({ key }) => DECLARATIONS.has(key));
  if (own) throw new UsageError(`config import takes Nutch's properties alone; add ${own.key} to the file afterwards`);
  const nutch = translateNutch({ path: resolve(path), set, version: options.nutch, env: process.env });
  const { assignments, notes, version = null } = nutch;
  // Settings that clash must fail now, and not at the first crawl.
  resolveConfig(assignments);
  const hasSecret = assignments.some(({ key }) => DECLARATIONS.get(key)?.kind.conceal);
  const file = resolve(CONFIG_FILE);
  await writeNew(file, tomlOf(nutch), 'move it away, or run this in another folder', hasSecret ? 0o600 : undefined);
  answer({ json: options.json === true }, { file, version, settings: assignments.length, notes }, () => [
    ...notes,
    `Wrote ${counted(assignments.length, 'setting')} to ${file}.`,
  ]);
}
