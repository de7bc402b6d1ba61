import { Command, InvalidArgumentError, Option, type ParseOptionsResult } from 'commander';
import type { SourceOptions } from '../crawl/reports.ts';

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export const wholeNumberFrom =
  (min: number) =>
  (text: string): number => {
    if (/^\d{1,15}$/.test(text) && Number(text) >= min) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min} up.`);
  };

export interface SourceFlags extends Omit<SourceOptions, 'tags'> {
  seeds?: string[];
  tag?: string[];
}

/** The options of `crawl`, `serve` and `sources add` that name seeds, or are stored with them. */
export function withSourceOptions(command: Command): Command {
  const options = [
    new Option('--seeds <path>', 'a list of seeds, or a folder of lists; - reads standard input').argParser(collect),
    new Option('--depth <n>', 'how many links away from a seed to go; 0 is the seeds alone').argParser(
      wholeNumberFrom(0),
    ),
    new Option('--max-pages <n>', 'the most pages to take from each seed').argParser(wholeNumberFrom(1)),
    new Option('--include <pattern>', 'follow only links that match').argParser(collect),
    new Option('--exclude <pattern>', 'follow no link that matches').argParser(collect),
    new Option('--index-include <pattern>', 'index only pages that match').argParser(collect),
    new Option('--index-exclude <pattern>', 'read pages that match for their links alone').argParser(collect),
    new Option('--tag <tag>', 'a tag for its pages').argParser(collect),
    new Option('--public-url <prefix>', "what replaces the seed's folder in hits"),
  ];
  for (const option of options)
    command.addOption(option.helpGroup('Source options (patterns and tags can be repeated):'));
  return command;
}

export function sourceOptionsOf(flags: SourceFlags): SourceOptions {
  const { depth, maxPages, include, exclude, indexInclude, indexExclude, tag: tags, publicUrl } = flags;
  return { depth, maxPages, include, exclude, indexInclude, indexExclude, tags, publicUrl };
}

/** The operands of a `QueryCommand` as one text. */
export const textOf = (operands: readonly string[]): string => operands.map((operand) => operand.trim()).join(' ');

/** A command whose words may start with a dash, as `-excluded` does. A mistyped `--option` is still an error. */
export class QueryCommand extends Command {
  override parseOptions(args: string[]): ParseOptionsResult {
    const isOption = (arg: string): boolean => arg === '-h' || /^--(?:$|[a-z][\w-]*(?:=|$))/i.test(arg);
    return super.parseOptions(args.map((arg) => (arg.startsWith('-') && !isOption(arg) ? ` ${arg}` : arg)));
  }
}
