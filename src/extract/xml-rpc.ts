import { decodeXml } from './xml/decode.ts';
import { childNamed, childrenNamed, elementsOf, textWithin, type XmlElement } from './xml/element.ts';
import { escapeXml } from './xml/entities.ts';
import { readTree } from './xml/tree.ts';

export type RpcValue = string | number | boolean | null | Uint8Array | RpcValue[] | { [name: string]: RpcValue };

export interface RpcCall {
  method: string;
  params: RpcValue[];
}

export type RpcResponse = { value: RpcValue } | { fault: { code: number; message: string } };

/** Arrays and structs within one another. */
const MAX_NESTING = 32;
const PROLOG = '<?xml version="1.0" encoding="UTF-8"?>\n';

function valuesOf(elements: (XmlElement | undefined)[], nesting: number): RpcValue[] | undefined {
  const values = elements.map((element) => element && readValue(element, nesting));
  return values.includes(undefined) ? undefined : (values as RpcValue[]);
}

function readStruct(struct: XmlElement, nesting: number): RpcValue | undefined {
  const members = childrenNamed(struct, 'member');
  const values = valuesOf(
    members.map((member) => childNamed(member, 'value')),
    nesting,
  );
  const names = members.map((member) => textWithin(childNamed(member, 'name') ?? ''));
  return values && Object.fromEntries(values.map((value, index) => [names[index], value]));
}

/** Undefined if it is ill-formed or nested too deeply. A date is given as it is written. */
function readValue(value: XmlElement, nesting: number): RpcValue | undefined {
  const [typed] = elementsOf(value);
  if (!typed) return textWithin(value);
  const type = typed.name.replace(/^\w+:/, '');
  if (type === 'array' || type === 'struct') {
    if (nesting === MAX_NESTING) return undefined;
    if (type === 'struct') return readStruct(typed, nesting + 1);
    return valuesOf(childrenNamed(childNamed(typed, 'data') ?? typed, 'value'), nesting + 1);
  }
  const text = textWithin(typed);
  switch (type) {
    case 'int':
    case 'i4':
    case 'i8':
    case 'double':
      return text.trim() !== '' && Number.isFinite(Number(text)) ? Number(text) : undefined;
    case 'boolean':
      return /^(?:1|true)$/i.test(text.trim());
    case 'base64':
      return new Uint8Array(Buffer.from(text, 'base64'));
    case 'nil':
      return null;
    default:
      return text;
  }
}

function rootOf(bytes: Uint8Array, start: RegExp): XmlElement | undefined {
  const { text } = decodeXml(bytes);
  const at = text.search(start);
  // With the prolog left out, a message can declare no entities.
  const root = at < 0 ? undefined : readTree(text.slice(at));
  return root?.end === 'stated' ? root : undefined;
}

function paramsOf(root: XmlElement): RpcValue[] | undefined {
  const params = childrenNamed(childNamed(root, 'params'), 'param');
  return valuesOf(
    params.map((param) => childNamed(param, 'value')),
    0,
  );
}

/** Undefined if the bytes are not a whole call. */
export function readCall(bytes: Uint8Array): RpcCall | undefined {
  const root = rootOf(bytes, /<methodCall[\s>]/i);
  const method = textWithin(childNamed(root, 'methodname') ?? '').trim();
  const params = root && paramsOf(root);
  return method && params ? { method, params } : undefined;
}

/** Undefined if the bytes are not a whole response. */
export function readResponse(bytes: Uint8Array): RpcResponse | undefined {
  const root = rootOf(bytes, /<methodResponse[\s>]/i);
  const fault = childNamed(root, 'fault');
  if (!fault) {
    const value = root && paramsOf(root)?.[0];
    return value === undefined ? undefined : { value };
  }
  const [detail] = valuesOf(childrenNamed(fault, 'value'), 0) ?? [];
  const { faultCode, faultString = detail } = Object(detail) as Record<string, RpcValue>;
  const code = typeof faultCode === 'object' ? 0 : Number(faultCode) || 0;
  return { fault: { code, message: typeof faultString === 'string' ? faultString : '' } };
}

function typedOf(value: RpcValue): string {
  if (value === null) return '<nil/>';
  if (typeof value === 'string') return `<string>${escapeXml(value)}</string>`;
  if (typeof value === 'boolean') return `<boolean>${Number(value)}</boolean>`;
  if (typeof value === 'number') return (value | 0) === value ? `<int>${value}</int>` : `<double>${value}</double>`;
  if (value instanceof Uint8Array) return `<base64>${Buffer.from(value).toString('base64')}</base64>`;
  if (Array.isArray(value)) return `<array><data>${value.map(writeValue).join('')}</data></array>`;
  const members = Object.entries(value).map(
    ([name, member]) => `<member><name>${escapeXml(name)}</name>${writeValue(member)}</member>`,
  );
  return `<struct>${members.join('')}</struct>`;
}

function writeValue(value: RpcValue): string {
  return `<value>${typedOf(value)}</value>`;
}

function writeParams(params: readonly RpcValue[]): string {
  return `<params>${params.map((param) => `<param>${writeValue(param)}</param>`).join('')}</params>`;
}

export function writeCall(method: string, params: readonly RpcValue[]): string {
  return `${PROLOG}<methodCall><methodName>${escapeXml(method)}</methodName>${writeParams(params)}</methodCall>\n`;
}

export function writeResponse(value: RpcValue): string {
  return `${PROLOG}<methodResponse>${writeParams([value])}</methodResponse>\n`;
}

export function writeFault(code: number, message: string): string {
  return `${PROLOG}<methodResponse><fault>${writeValue({ faultCode: code, faultString: message })}</fault></methodResponse>\n`;
}
