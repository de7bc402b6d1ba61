// How a setting is declared, and the kinds that several groups share.
import * as kind from './kinds.ts';

export type Seconds = number;

export interface Declaration<Value = unknown, Input = unknown> {
  kind: kind.Kind<Value, Input>;
  /** As a user would write it. */
  default: Input | undefined;
  help: string;
  /** What `config init` shows for a setting that has no default. */
  example?: Input;
  /** Whether `[sites]` may override it. */
  perSite?: false;
  /** It can be set under `[sites]` alone. */
  siteOnly?: true;
}

export function setting<Value, Input>(
  of: kind.Kind<Value, Input>,
  byDefault: NoInfer<Input> | undefined,
  help: string,
  more: Pick<Declaration<Value, NoInfer<Input>>, 'example' | 'perSite' | 'siteOnly'> = {},
): Declaration<Value, Input> {
  return { kind: of, default: byDefault, help, ...more };
}

export const DAY = 86_400;
export const GENERAL = { perSite: false } as const;
export const SITE = { siteOnly: true } as const;
export const timeout = kind.duration(0.01, DAY);
export const interval = kind.duration(0.1, 3650 * DAY);
export const weight = kind.decimal(0, 100);
export const file = kind.anyText('the path of a file');

export type Declared<Group> = { [Key in keyof Group]: Declaration<NonNullable<Group[Key]>> };
