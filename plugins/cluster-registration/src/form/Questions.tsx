import { Components } from './catalogue/Components';
import { LabelsAndAnnotations } from './LabelsAndAnnotations';
import type { Editor as EditorType, SpecEditorProps } from './types';

/** A kind's editor, and what every form asks beside it. */
export function Questions({
  Editor,
  ...props
}: SpecEditorProps & { Editor: EditorType }): JSX.Element {
  return (
    <>
      <Editor {...props} />
      {!Editor.placesComponents && <Components {...props} />}
      <LabelsAndAnnotations {...props} />
    </>
  );
}
