import type { Content } from '../read/content.ts';

export interface Accepted {
  url: string;
  content: Content;
  tags?: string[] | undefined;
}

/** A line or a record of an import, which has yet to be read. */
export interface Pending {
  number: number;
  size: number;
  /** Nothing if it holds no page. It throws the reason why it is rejected. */
  read(): Promise<Accepted | undefined>;
}
