import { AttributeAction, type AttributeSelector, parse, type Selector, SelectorType } from 'css-what';
import { messageOf } from '../config/errors.ts';

export interface Attributes {
  get(name: string): string | undefined;
}

type Test = (name: string, attributes: Attributes) => boolean;

/** One compound such as `div.note`, and how the next one in its selector relates to it. */
interface Step {
  tests: Test[];
  first: boolean;
  next: 'child' | 'descendant' | 'none';
}

/** What an element hands down to its children: the steps that are open to them, a bit for each. */
export interface MatchState {
  matched: boolean;
  forChildren: bigint;
  forDescendants: bigint;
}

export const NO_MATCH: MatchState = { matched: false, forChildren: 0n, forDescendants: 0n };

/** Matches an element from its parent's state alone, so it needs no tree. */
export type Matcher = (parent: MatchState, name: string, attributes: Attributes) => MatchState;

const COMPARISONS: Record<AttributeAction, (actual: string, wanted: string) => boolean> = {
  [AttributeAction.Exists]: () => true,
  [AttributeAction.Equals]: (actual, wanted) => actual === wanted,
  [AttributeAction.Not]: (actual, wanted) => actual !== wanted,
  [AttributeAction.Element]: (actual, wanted) => wanted !== '' && actual.split(/\s+/).includes(wanted),
  [AttributeAction.Start]: (actual, wanted) => wanted !== '' && actual.startsWith(wanted),
  [AttributeAction.End]: (actual, wanted) => wanted !== '' && actual.endsWith(wanted),
  [AttributeAction.Any]: (actual, wanted) => wanted !== '' && actual.includes(wanted),
  [AttributeAction.Hyphen]: (actual, wanted) => actual === wanted || actual.startsWith(`${wanted}-`),
};

function attributeTest({ name, action, value, ignoreCase }: AttributeSelector): Test {
  const key = name.toLowerCase();
  const fold = (text: string): string => (ignoreCase === true ? text.toLowerCase() : text);
  return (_, attributes) => {
    const actual = attributes.get(key);
    return actual === undefined ? action === AttributeAction.Not : COMPARISONS[action](fold(actual), fold(value));
  };
}

function testOf(token: Selector): Test {
  if ('namespace' in token && token.namespace !== null) throw new Error('namespaces are not supported');
  if (token.type === SelectorType.Universal) return () => true;
  if (token.type === SelectorType.Attribute) return attributeTest(token);
  if (token.type === SelectorType.Tag) {
    const wanted = token.name.toLowerCase();
    return (name) => name === wanted;
  }
  const what = 'name' in token ? `":${token.name}"` : `the ${token.type.replace('-combinator', '')} combinator`;
  throw new Error(`${what} is not supported; use tags, #id, .class, [attribute], spaces, ">" and commas`);
}

function stepsOf(tokens: Selector[]): Step[] {
  let step: Step = { tests: [], first: true, next: 'none' };
  const steps = [step];
  for (const token of tokens) {
    if (token.type === SelectorType.Child || token.type === SelectorType.Descendant) {
      step.next = token.type === SelectorType.Child ? 'child' : 'descendant';
      step = { tests: [], first: false, next: 'none' };
      steps.push(step);
    } else {
      step.tests.push(testOf(token));
    }
  }
  if (steps.some(({ tests }) => tests.length === 0)) throw new Error('">" needs an element on each side');
  return steps;
}

/** Throws if the selector has a problem. */
export function compileSelector(selector: string): Matcher {
  const steps = parse(selector).flatMap(stepsOf);
  if (steps.length === 0) throw new Error('the selector is empty');
  return (parent, name, attributes) => {
    const state = { matched: false, forChildren: 0n, forDescendants: parent.forDescendants };
    const open = parent.forChildren | parent.forDescendants;
    steps.forEach(({ tests, first, next }, index) => {
      if (!first && (open === 0n || ((open >> BigInt(index)) & 1n) === 0n)) return;
      if (!tests.every((test) => test(name, attributes))) return;
      if (next === 'none') state.matched = true;
      else state[next === 'child' ? 'forChildren' : 'forDescendants'] |= 2n << BigInt(index);
    });
    return state;
  };
}

/** Why a selector cannot be used, if it cannot. */
export function selectorProblem(selector: string): string | undefined {
  try {
    compileSelector(selector);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}
