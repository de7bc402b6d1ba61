// The wrappers of OLE 1, in which Office keeps attached files and RTF all its objects.

/** The file that the Packager holds, which follows its label and two of its paths. */
export function packagedFile(native: Buffer): { name: string; bytes: Buffer } | undefined {
  if (native.length < 2 || native.readUInt16LE(0) !== 2) return undefined;
  const labelEnd = native.indexOf(0, 2);
  const pathEnd = native.indexOf(0, labelEnd + 1);
  if (labelEnd < 0 || pathEnd < 0 || pathEnd + 9 > native.length) return undefined;
  const sizeAt = pathEnd + 9 + native.readUInt32LE(pathEnd + 5);
  if (sizeAt + 4 > native.length) return undefined;
  // The label is in an unknown code page, and only the ending is needed.
  const ending = /\.\w+$/.exec(native.toString('latin1', labelEnd + 1, pathEnd))?.[0] ?? '';
  return { name: `object${ending}`, bytes: native.subarray(sizeAt + 4, sizeAt + 4 + native.readUInt32LE(sizeAt)) };
}

/** An object's own data, which follows the names of its class, topic and item. A linked object has none. */
export function nativeData(object: Buffer): Buffer | undefined {
  if (object.length < 8 || object.readUInt32LE(4) !== 2) return undefined;
  let at = 8;
  for (let i = 0; i < 3 && at + 4 <= object.length; i++) at += 4 + object.readUInt32LE(at);
  return at + 4 <= object.length ? object.subarray(at + 4, at + 4 + object.readUInt32LE(at)) : undefined;
}
