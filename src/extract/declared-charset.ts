import { ResultType, Sniffer } from 'encoding-sniffer/sniffer';

const SNIFFED_BYTES = 65_536;
const STEP = 256;

/** The charset that HTML or XML names in a `<meta>` or in its XML declaration. */
export function declaredCharset(bytes: Uint8Array): string | undefined {
  const sniffer = new Sniffer({ maxBytes: SNIFFED_BYTES });
  const end = Math.min(bytes.length, SNIFFED_BYTES);
  // The sniffer reads on after it has its answer, so it is fed in steps.
  for (let at = 0; at < end && sniffer.resultType > ResultType.META_TAG; at += STEP) {
    sniffer.write(bytes.subarray(at, at + STEP));
  }
  return sniffer.resultType === ResultType.DEFAULT ? undefined : sniffer.encoding;
}
