import { type ComponentProps, useState } from 'react';
import { arrayText, compact, itemsOf } from '../../server/core/send/json-text.ts';
import type { Choice } from '../../server/core/send/schema-shape.ts';
import { asString, parseJson } from '../../server/core/text/json.ts';

export interface JsonValueProps {
  /** The value as JSON text. Undefined leaves it out of the message. */
  json: string | undefined;
  onChange: (json: string | undefined) => void;
}

interface InputProps extends JsonValueProps {
  id: string;
  /** The schema's default, as JSON. */
  fallback: string | undefined;
}

const MAX_ROWS = 8;

/** Grows with its text. Enter submits the form and Shift+Enter starts a line, unless an input method is composing. */
export function GrowingText({ value, ...rest }: ComponentProps<'textarea'> & { value: string }) {
  return (
    <textarea
      className="growing-text"
      rows={Math.min(MAX_ROWS, value.split('\n').length)}
      spellCheck={false}
      value={value}
      onKeyDown={(event) => {
        // Safari ends the composition before it reports the Enter that confirmed it, and gives only this code.
        // oxlint-disable-next-line typescript/no-deprecated
        const isComposing = event.nativeEvent.isComposing || event.keyCode === 229;
        if (event.key !== 'Enter' || event.shiftKey || isComposing) return;
        event.preventDefault();
        if (!event.repeat) event.currentTarget.form?.requestSubmit();
      }}
      {...rest}
    />
  );
}

/** Text is always a string. In any other box, what is not JSON becomes a string, so that wrong types can be tried. */
export function TypedInput({ json, onChange, fallback, isText, ...rest }: InputProps & { isText: boolean }) {
  const toJson = (typed: string): string | undefined => {
    if (typed === '') return undefined;
    return isText || parseJson(typed) === undefined ? JSON.stringify(typed) : typed.trim();
  };
  const toTyped = (value = ''): string => (isText ? asString(parseJson(value)) : undefined) ?? compact(value);
  // Half a number, such as `1.`, is not what its JSON would read back as.
  const [typed, setTyped] = useState('');
  const isBlank = typed === '' && json === 'null';
  return (
    <GrowingText
      {...rest}
      value={toJson(typed) === json || isBlank ? typed : toTyped(json)}
      placeholder={isBlank ? 'null' : toTyped(fallback)}
      onChange={({ target }) => {
        setTyped(target.value);
        onChange(toJson(target.value));
      }}
    />
  );
}

export function ChoiceInput({ json, onChange, fallback, choices, ...rest }: InputProps & { choices: Choice[] }) {
  const labelOf = (value: string) => choices.find((choice) => choice.json === value)?.label;
  const unlisted = json !== undefined && labelOf(json) === undefined ? [{ json, label: json }] : [];
  return (
    <select {...rest} value={json ?? ''} onChange={({ target }) => onChange(target.value || undefined)}>
      <option value="">{fallback === undefined ? 'Not set' : `Default: ${labelOf(fallback) ?? fallback}`}</option>
      {[...choices, ...unlisted].map((choice) => (
        <option key={choice.json} value={choice.json}>
          {choice.label}
        </option>
      ))}
    </select>
  );
}

export function ChoicesInput({ json, onChange, choices }: JsonValueProps & { choices: Choice[] }) {
  const chosen = itemsOf(json);
  const toggle = (item: string, isOn: boolean): void =>
    onChange(arrayText(isOn ? [...chosen, item] : chosen.filter((other) => other !== item)));
  return (
    <div className="cluster">
      {choices.map((choice) => (
        <label key={choice.json} className="schema-field-choice">
          <input
            type="checkbox"
            checked={chosen.includes(choice.json)}
            onChange={({ target }) => toggle(choice.json, target.checked)}
          />
          {choice.label}
        </label>
      ))}
    </div>
  );
}
