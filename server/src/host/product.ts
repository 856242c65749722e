import { version } from '../../../package.json';

export const NAME = 'pattern-yaml';
export const VERSION: string = version;
