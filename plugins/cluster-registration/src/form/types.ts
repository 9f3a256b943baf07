import type { FieldExtensionComponentProps } from '@backstage/plugin-scaffolder-react';
import type { JsonObject, JsonValue } from '@backstage/types';
import type {
  Draft,
  DraftContext,
  Finding,
  PathSegments,
  PlanResponse,
  Schema,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { ComponentType } from 'react';
import type { FormEditorProps } from '../api/FormEditor';

export type CheckedDraft = Draft & Pick<PlanResponse, 'suggestions'>;

export type FieldProps<Value> = FieldExtensionComponentProps<Value>;

/** What our own editors take. */
export type SpecEditorProps = FormEditorProps & {
  draft: CheckedDraft;
  context: DraftContext;
  whole: WholeManifest;
};

/** For inputs whose fields may lie outside `spec`. Paths start at its root. */
export type WholeManifest = {
  /** With the answers so far, and no defaults. */
  manifest: JsonObject;
  /** The one that it replaces. */
  previous?: JsonObject;
  onChange(manifest: JsonObject): void;
  /** What the browser's checks would say of another. */
  findingsFor(manifest: JsonObject): Finding[];
  /** Whether its own labels and annotations can be set. */
  hasMetadata: boolean;
};

export type Editor = ComponentType<SpecEditorProps> & {
  /** Whether it shows `Components` among its questions. They follow it otherwise. */
  placesComponents?: boolean;
};

/** For an inner editor, whose `spec` may be no part of a manifest. */
export type SchemaProps = Omit<SpecEditorProps, 'whole'> &
  Partial<SpecEditorProps>;

/** What the inputs under one spec share. Paths start below `spec`. */
export type SpecInputs = {
  spec: JsonObject;
  specSchema: Schema;
  set(path: PathSegments, value: JsonValue | undefined): void;
  findings: Draft['findings'];
  /** Whether a field would be refused with this value, the others being as they are. */
  refuses?(path: PathSegments, value: JsonValue): boolean;
  /** What applies when a field is left alone, by path, where the schema does not say. */
  inherited?: Record<string, JsonValue | undefined>;
  /** The only values that the team may choose, by path. */
  offered?: Record<string, string[] | undefined>;
  /** Values to offer, by a field's whole path. */
  suggestions?: CheckedDraft['suggestions'];
} & Pick<SpecEditorProps, 'locked' | 'kept' | 'previous'>;
