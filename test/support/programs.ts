import { spawnSync } from 'node:child_process';
import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, test } from 'vitest';

/** The programs that suites need, and how to get each. `.ci/run` installs them all. */
const HOW_TO_GET = {
  chromium: 'install it with "apt install chromium"',
  pyftpdlib: 'install it with "apt install python3-pyftpdlib python3-openssl"',
  tinyproxy: 'install it with "apt install tinyproxy-bin"',
  git: 'install it from https://git-scm.com/ or with "apt install git"',
  'searx-run': 'install it with "apt install searx" on Debian 12',
};

function isOnPath(program: string): boolean {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return folders.some((folder) => {
    try {
      accessSync(join(folder, process.platform === 'win32' ? `${program}.exe` : program), constants.X_OK);
      return true;
    } catch {
      return false;
    }
  });
}

function isInstalled(program: string): boolean {
  if (program !== 'pyftpdlib') return isOnPath(program);
  return spawnSync('/usr/bin/python3', ['-c', 'import pyftpdlib, OpenSSL']).status === 0;
}

/** A suite that needs a program. Where that is missing the suite is named and left out; under CI it fails. */
export function describeWith(program: keyof typeof HOW_TO_GET, name: string, suite: () => void): void {
  const lack = `"${name}" needs ${program}: ${HOW_TO_GET[program]}`;
  if (isInstalled(program)) describe(name, suite);
  else if (process.env.CI && !/^(?:false|0)$/i.test(process.env.CI)) {
    test(name, () => {
      throw new Error(`Under CI no suite may be left out. ${lack}`);
    });
  } else {
    process.stderr.write(`Left out: ${lack}\n`);
    describe.skip(name, suite);
  }
}
