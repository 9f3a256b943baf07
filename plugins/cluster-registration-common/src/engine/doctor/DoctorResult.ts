import { someNames } from '../findings/someNames';
import type { DoctorCheck } from './types';

export type DoctorResult = Omit<DoctorCheck, 'id'>;

export function passed(message: string): DoctorResult {
  return { outcome: 'passed', message };
}

export function warning(message: string, fix: string): DoctorResult {
  return { outcome: 'warning', message, fix };
}

export function failed(message: string, fix: string): DoctorResult {
  return { outcome: 'failed', message, fix };
}

export function notRun(message: string, fix: string): DoctorResult {
  return { outcome: 'not-run', message, fix };
}

/** As many items as a check's message lists. */
export function someOf(items: string[], separator?: string): string {
  return someNames(items, 6, separator);
}
