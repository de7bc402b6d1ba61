import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  type RpcValue,
  readCall,
  readResponse,
  writeCall,
  writeFault,
  writeResponse,
} from '../../src/extract/xml-rpc.ts';

const call = (...values: string[]) =>
  Buffer.from(
    `<methodCall><methodName> ping </methodName><params>${values.map((value) => `<param><value>${value}</value></param>`).join('\n')}</params></methodCall>`,
  );

test('a value with no type is a string, and may be empty', () => {
  expect(readCall(call('A & B', '', '\n<i4>80</i4>\n'))).toEqual({ method: 'ping', params: ['A & B', '', 80] });
});

test('a fault is read back', () => {
  expect(readResponse(Buffer.from(writeFault(4, 'a < b')))).toEqual({ fault: { code: 4, message: 'a < b' } });
});

test.each([
  ['cut short', call('a').subarray(0, -5)],
  ['with a number that is none', call('<int>x</int>')],
  ['nested too deeply', call('<array><data><value>'.repeat(40) + '</value></data></array>'.repeat(40))],
  ['with no method', Buffer.from('<methodCall></methodCall>')],
])('a call %s is refused', (_, bytes) => expect(readCall(bytes)).toBeUndefined());

test('a call can declare no entities', () => {
  const doctype = Buffer.from('<!DOCTYPE x [<!ENTITY a "b">]>');
  expect(readCall(Buffer.concat([doctype, call('&a;')]))?.params).toEqual(['&a;']);
});

test('any value is read back', () => {
  const text = fc.stringMatching(/^[ -~\r\n\tя字]*$/);
  const { value } = fc.letrec<{ value: RpcValue }>((tie) => ({
    value: fc.oneof(
      { maxDepth: 2 },
      fc.oneof(text, fc.integer(), fc.constantFrom(null, true, false, 0.5, 2 ** 40), fc.uint8Array()),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(text, tie('value'), { maxKeys: 3 }),
    ),
  }));
  const check = (sent: RpcValue) => {
    expect(readCall(Buffer.from(writeCall('a.b', [sent])))).toEqual({ method: 'a.b', params: [sent] });
    expect(readResponse(Buffer.from(writeResponse(sent)))).toEqual({ value: sent });
  };
  fc.assert(fc.property(value, check), { seed: 1 });
});

test('stray bytes are no message', () => {
  const check = (bytes: Uint8Array) => {
    expect(readCall(bytes) ?? readResponse(bytes)).toBeUndefined();
  };
  fc.assert(fc.property(fc.uint8Array(), check), { seed: 1, numRuns: 30 });
});
