import { writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { FreshetError, messageOf, UsageError } from '../../config/errors.ts';
import { CONFIG_FILE } from '../../config/load.ts';
import { starterFile, tomlValue } from '../../config/manual.ts';
import { type Choice, fullKey } from '../../config/resolve.ts';
import { DECLARATIONS } from '../../config/settings.ts';
import { checkSearchFiles } from '../../search/search-files.ts';
import { answer, type Invocation, withEngine } from '../invocation.ts';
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
  const { file = null } = invocation.config;
  const problems = checkSearchFiles(invocation.config.settings);
  const valid = file
    ? `The settings in ${file} are valid.`
    : `The settings are valid. There is no ${CONFIG_FILE} here.`;
  answer(invocation, { ok: problems.length === 0, file, problems }, () => (problems.length > 0 ? problems : [valid]));
  if (problems.length > 0) throw new UsageError('searches pass over those lines; mend or remove them');
}

export async function init(options: { config?: string; json?: boolean }): Promise<void> {
  const file = resolve(options.config ?? (process.env.FRESHET_CONFIG || CONFIG_FILE));
  await writeFile(file, starterFile(), { flag: 'wx' }).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'EEXIST')
      throw new FreshetError(`${file} exists already; edit it, or name another with --config`);
    throw new FreshetError(`cannot write ${file}: ${messageOf(error)}`);
  });
  answer({ json: options.json === true }, { file }, () => [`Wrote ${file}.`]);
}
