import {
  type TranslationFunction,
  useTranslationRef,
} from '@backstage/frontend-plugin-api';
import { clusterRegistrationTranslationRef } from './clusterRegistrationTranslationRef';

export type Translate = TranslationFunction<
  typeof clusterRegistrationTranslationRef.T
>;

export function useTranslation(): Translate {
  return useTranslationRef(clusterRegistrationTranslationRef).t;
}
