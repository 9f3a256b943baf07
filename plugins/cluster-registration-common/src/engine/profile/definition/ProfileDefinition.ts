import type { JsonObject } from '@backstage/types';
import type { Schema } from '../../schema/Schema';
import type {
  ArgoCdDeclaration,
  ChangeNote,
  Choice,
  Declarations,
  DecommissionNote,
  FieldSettings,
  ProfileReference,
  ProfileRule,
} from '../Declarations';
import type { DiagnosisRule } from '../hooks/DiagnosisRule';
import type { FactRule, StatusRules } from '../hooks/StatusRules';
import type { Preset } from '../Profile';

/** Keeps an item only for the releases of an API that have a field, or lack it. */
export type SchemaGate = { ifSchemaHas?: string; unlessSchemaHas?: string };

/** What a profile lays over one field of the schema. */
export type FieldOverlay = Pick<
  Schema,
  | 'title'
  | 'description'
  | 'enum'
  | 'pattern'
  | 'minimum'
  | 'maximum'
  | 'minLength'
  | 'maxLength'
> & {
  required?: boolean;
  multiline?: boolean;
  /** A merge patch for the field's schema. */
  overlay?: JsonObject;
};

/** Where a profile's XRD or CRD is: exactly one of `file`, `xrd` and `crd`. */
export type SchemaSource = {
  file?: string;
  xrd?: string;
  crd?: string;
  /** By default the claim, where there is one. */
  kind?: string;
  /** By default the stored version, unless that is deprecated. */
  version?: string;
};

/** A profile's catalogue, from exactly one of `catalogue` and `file`, and the paths of the maps that it governs. */
export type ComponentsDefinition = {
  catalogue?: JsonObject;
  file?: string;
  labels: string;
  annotations?: string;
};

/** A profile as an administrator writes it. */
export type ProfileDefinition = Pick<
  Declarations,
  'code' | 'groups' | 'lead'
> & {
  id: string;
  /** Absent for a built-in profile. */
  schema?: SchemaSource;
  noun?: string;
  namespace?: string;
  only?: Record<string, string>;
  components?: ComponentsDefinition;
  argoCd?: ArgoCdDeclaration;
  targets?: string[];
  entityType?: string;
  template?: {
    enabled?: boolean;
    title?: string;
    description?: string;
    owner?: string;
    tags?: string[];
  };
  presets?: (Omit<Preset, 'spec'> & {
    spec?: JsonObject;
    components?: string[];
  })[];
  fields?: Record<string, FieldSettings & FieldOverlay & SchemaGate>;
  choices?: (Omit<Choice, 'options'> & {
    options: (Choice['options'][number] & SchemaGate)[];
  })[];
  rules?: (ProfileRule & SchemaGate)[];
  references?: ProfileReference[];
  status?: Partial<Omit<StatusRules, 'facts' | 'diagnoses'>> & {
    facts?: (FactRule & SchemaGate)[];
    diagnoses?: (DiagnosisRule & SchemaGate)[];
  };
  changeNotes?: (ChangeNote & SchemaGate)[];
  decommissionNotes?: (DecommissionNote & SchemaGate)[];
};
