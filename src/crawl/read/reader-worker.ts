export { extract } from '../../extract/extract.ts';
export { read } from './reading.ts';
