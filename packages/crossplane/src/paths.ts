import { resolve } from 'node:path';

/* eslint-disable no-restricted-syntax -- this package only ever runs from its source */
export const PACKAGE_DIR = resolve(__dirname, '..');
export const REPOSITORY_DIR = resolve(PACKAGE_DIR, '../..');
