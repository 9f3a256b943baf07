import { resolve } from 'node:path';

/* eslint-disable no-restricted-syntax -- these are only ever used from the source */
export const PACKAGE_DIR = resolve(__dirname, '..');
export const REPOSITORY_DIR = resolve(PACKAGE_DIR, '../..');
