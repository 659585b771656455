import { Eye, LoaderCircle, X } from 'lucide-react';
import { useState } from 'react';
import { listedUpTo } from '../../server/core/report/listed-up-to.ts';
import { listed, quote } from '../../server/core/report/wording.ts';
import { visible } from '../../server/core/text/visible.ts';
import { type BuildFailure, WATCH, type WatchStatus } from '../../server/core/wire/replay.ts';
import { api } from '../api/api.ts';
import { useCapture, useFeature } from '../capture/capture-context.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { Field } from '../ui/field.tsx';
import { FormDialog } from '../ui/form-dialog.tsx';
import { Notice } from '../ui/notice.tsx';
import { Prose } from '../ui/prose.tsx';
import { useAction } from '../ui/use-action.ts';
import './strip.css';
import './watch-bar.css';

function describe({ phase, folders, build, saved }: WatchStatus): string {
  const names = saved.map((file) => quote(file));
  const cause = names.length === 0 ? '' : `${listedUpTo(1, names, 'other file')} changed. `;
  if (phase === 'building') return `${cause}Running ${quote(build ?? '')}…`;
  return phase === 'replaying'
    ? `${cause}Restarting…`
    : `${cause}Watching ${listed(folders.map((folder) => quote(folder)))}`;
}

function BuildDialog({ build, onClose }: { build: string; onClose: () => void }) {
  const { path } = useCapture();
  const [command, setCommand] = useState(build);
  return (
    <FormDialog
      title="Build before each rerun"
      submitLabel="Save"
      onSubmit={() => api.put(`${path}/watch/build`, { build: command })}
      onClose={onClose}
    >
      <Field
        label="Build command"
        hint="Your shell runs it in the server’s folder. Leave it empty if there is nothing to build."
        placeholder="npm run build"
        value={command}
        onChange={({ target }) => setCommand(target.value)}
      />
    </FormDialog>
  );
}

function BuildErrors({ failure: { command, ending, output } }: { failure: BuildFailure }) {
  return (
    <Notice tone="error">
      <strong>The build failed:</strong>{' '}
      <Prose text={`${quote(command)} ${ending}. What you see here is the run before it.`} />
      {output && (
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, also by keyboard
        <pre className="build-output" tabIndex={0}>
          {output.split('\n').map(visible).join('\n')}
        </pre>
      )}
    </Notice>
  );
}

export function WatchBar() {
  const { path } = useCapture();
  const status = useFeature<WatchStatus>(WATCH);
  const [isEditing, setIsEditing] = useState(false);
  const stop = useAction(() => api.delete(`${path}/watch`));
  if (!status) return null;
  const { phase, build, buildFailure, problem } = status;
  return (
    <section className="watch" aria-label="Rerun on save">
      <div className="strip">
        {phase === 'waiting' ? <Eye /> : <LoaderCircle className="spinner" />}
        <span className="muted">Rerun on save</span>
        <div className="strip-text" role="status">
          <span className="truncate">
            <Prose text={describe(status)} />
          </span>
        </div>
        <Button variant="quiet" title={build} onClick={() => setIsEditing(true)}>
          {build === undefined ? 'Add a build command' : 'Change the build command'}
        </Button>
        <IconButton label="Stop rerunning on save" icon={X} onClick={stop.run} />
      </div>
      {buildFailure && <BuildErrors failure={buildFailure} />}
      {problem !== undefined && <Notice tone="error">{problem}</Notice>}
      {isEditing && <BuildDialog build={build ?? ''} onClose={() => setIsEditing(false)} />}
    </section>
  );
}
