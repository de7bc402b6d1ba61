import { reportPlugins } from '../../plugins/report.ts';
import { answer, type Invocation } from '../invocation.ts';
import { styled } from '../terminal.ts';

export function list(invocation: Invocation): void {
  const reports = reportPlugins(invocation.config.plugins);
  const width = Math.max(...reports.map(({ id }) => id.length)) + 2;
  answer(invocation, reports, () =>
    reports.map(({ id, used, points, path, description }) => {
      if (!used) return styled(`${id.padEnd(width)}not used`, 'dim');
      return path
        ? [styled(id.padEnd(width), 'bold'), `${points.join(', ')}: ${path}`]
        : id.padEnd(width) + description;
    }),
  );
}
