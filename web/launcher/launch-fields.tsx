import { Plus, X } from 'lucide-react';
import type { LaunchForm } from '../../server/core/wire/launch.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { Field } from '../ui/field.tsx';
import './launch-fields.css';

interface Variable {
  key: number;
  name: string;
  value: string;
}

export interface LaunchDraft {
  commandLine: string;
  cwd: string;
  variables: Variable[];
}

export function draftOf(commandLine: string, cwd: string, names: readonly string[] = []): LaunchDraft {
  return { commandLine, cwd, variables: names.map((name, key) => ({ key, name, value: '' })) };
}

/** A variable that was left empty is not set. */
export function formOf({ variables, ...rest }: LaunchDraft): LaunchForm {
  const filled = variables.filter(({ name, value }) => name.trim() !== '' && value !== '');
  return { ...rest, env: Object.fromEntries(filled.map(({ name, value }) => [name.trim(), value])) };
}

interface LaunchFieldsProps {
  draft: LaunchDraft;
  defaultCwd?: string;
  onChange: (draft: LaunchDraft) => void;
}

export function LaunchFields({ draft, defaultCwd, onChange }: LaunchFieldsProps) {
  const { variables } = draft;
  const setVariables = (next: Variable[]) => onChange({ ...draft, variables: next });
  const edit = (at: number, variable: Variable) => setVariables(variables.with(at, variable));
  const add = () => setVariables([...variables, { key: (variables.at(-1)?.key ?? 0) + 1, name: '', value: '' }]);
  return (
    <div className="launch-fields">
      <Field
        label="Command"
        placeholder="node build/index.js"
        required
        value={draft.commandLine}
        onChange={({ target }) => onChange({ ...draft, commandLine: target.value })}
      />
      <Field
        label="Folder"
        placeholder={defaultCwd}
        value={draft.cwd}
        onChange={({ target }) => onChange({ ...draft, cwd: target.value })}
      />
      {variables.map((variable, at) => (
        <div key={variable.key} className="launch-variable">
          <input
            className="code"
            aria-label={`Name of variable ${at + 1}`}
            placeholder="NAME"
            spellCheck={false}
            value={variable.name}
            onChange={({ target }) => edit(at, { ...variable, name: target.value })}
          />
          <input
            className="code"
            type="password"
            autoComplete="off"
            aria-label={`Value of ${variable.name || `variable ${at + 1}`}`}
            placeholder="value, which is never saved"
            value={variable.value}
            onChange={({ target }) => edit(at, { ...variable, value: target.value })}
          />
          <IconButton
            label={`Remove variable ${at + 1}`}
            icon={X}
            onClick={() => setVariables(variables.toSpliced(at, 1))}
          />
        </div>
      ))}
      <Button className="launch-add" variant="quiet" icon={Plus} onClick={add}>
        Environment variable
      </Button>
    </div>
  );
}
