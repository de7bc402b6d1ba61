/** Where a Word field such as `HYPERLINK "https://…" \o "tip"` leads, unless that is within the document. */
export function hyperlinkIn(instruction: string): string | undefined {
  const [, quoted, bare] = /^\s*HYPERLINK\s+(?:\\[hn]\s+)*(?:"([^"]+)"|([^\s\\"]\S*))/.exec(instruction) ?? [];
  return quoted ?? bare;
}
