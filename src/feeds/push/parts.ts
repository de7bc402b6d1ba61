import type { Resolve } from '../../net/resolver.ts';
import type { FeedParts } from '../parts.ts';
import type { Poller } from '../poller.ts';

export interface PushParts extends FeedParts {
  poller: Poller;
  resolve: Resolve;
}
