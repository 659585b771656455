import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { json } from '@codemirror/lang-json';
import { bracketMatching, foldGutter, foldKeymap, HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { EditorState, type Extension } from '@codemirror/state';
import { Decoration, EditorView, keymap } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { useEffect, useEffectEvent, useRef } from 'react';
import './code-view.css';

/** A range of the text, in UTF-16 units, drawn with a class. */
export interface CodeMark {
  from: number;
  to: number;
  className: string;
}

export interface CodeViewProps {
  label: string;
  text: string;
  language?: 'json' | 'text';
  isWrapped?: boolean;
  /** Keep the array's identity between renders. The first `code-marked` range is scrolled into view. */
  marks?: readonly CodeMark[];
  /** Makes it an editor. */
  onChange?: (text: string) => void;
  /** Called on Ctrl+Enter or ⌘Enter. */
  onSubmit?: () => void;
}

const NO_MARKS: CodeMark[] = [];

const jsonSupport = [
  json(),
  bracketMatching(),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.propertyName, color: 'var(--syntax-key)' },
      { tag: tags.string, color: 'var(--syntax-string)' },
      { tag: [tags.number, tags.bool, tags.null], color: 'var(--syntax-number)' },
    ]),
  ),
];

function decorate(marks: readonly CodeMark[]): Extension {
  const ranges = marks
    .filter(({ from, to }) => from < to)
    .map(({ from, to, className }) => Decoration.mark({ class: className }).range(from, to));
  return EditorView.decorations.of(Decoration.set(ranges, true));
}

/** Draws only the lines in view, so the text may be megabytes long. Fills its parent's height, if that has one. */
export function CodeEditor(props: CodeViewProps) {
  const { label, text, language = 'json', isWrapped = true, marks = NO_MARKS } = props;
  const isEditable = props.onChange !== undefined;
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(undefined);
  const currentText = useEffectEvent(() => text);
  const change = useEffectEvent((changed: string) => changed !== text && props.onChange?.(changed));
  const submit = useEffectEvent(() => {
    props.onSubmit?.();
    return props.onSubmit !== undefined;
  });

  useEffect(() => {
    const firstMark = marks.find(({ className }) => className.includes('code-marked'));
    const view = new EditorView({
      parent: parent.current ?? undefined,
      doc: currentText(),
      scrollTo: firstMark && EditorView.scrollIntoView(firstMark.from),
      extensions: [
        EditorState.readOnly.of(!isEditable),
        // A carriage return is content here, not a line break.
        EditorState.lineSeparator.of('\n'),
        EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
        EditorView.updateListener.of((update) => update.docChanged && change(update.state.doc.toString())),
        keymap.of([{ key: 'Mod-Enter', run: () => submit() }, ...defaultKeymap, ...historyKeymap, ...foldKeymap]),
        decorate(marks),
        isEditable ? history() : [],
        isWrapped ? EditorView.lineWrapping : [],
        language === 'json' ? [jsonSupport, isEditable ? [] : foldGutter()] : [],
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, [label, language, isWrapped, isEditable, marks]);

  useEffect(() => {
    const view = editor.current;
    if (view && view.state.doc.toString() !== text) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
    }
  }, [text]);

  return <div ref={parent} className="code-view" data-editable={isEditable} />;
}
