import type { ConfigurationSource } from '../generate/types';
import { clusterRegistration } from './cluster-registration';

export const SOURCES: readonly ConfigurationSource[] = [clusterRegistration];
