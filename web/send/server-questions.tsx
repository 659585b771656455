import { type ReactNode, useId, useState } from 'react';
import { messagePieces } from '../../server/core/send/content.ts';
import { initialObject } from '../../server/core/send/schema-shape.ts';
import { asString, type JsonObject } from '../../server/core/text/json.ts';
import { DISMISSALS, TALK, type TalkState, type UserAnswer } from '../../server/core/wire/send.ts';
import { api } from '../api/api.ts';
import { useCapture, useFeature } from '../capture/capture-context.ts';
import { Button } from '../ui/button.tsx';
import { CopyButton } from '../ui/copy-button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { useAction } from '../ui/use-action.ts';
import { ObjectForm, SchemaProblem } from './object-form.tsx';
import { LongText, Pieces } from './pieces.tsx';
import { GrowingText } from './value-inputs.tsx';

interface QuestionProps {
  params: JsonObject;
  /** With no answer, the question is dismissed. */
  onAnswer: (answer?: UserAnswer) => void;
}

interface QuestionDialogProps extends Pick<QuestionProps, 'onAnswer'> {
  title: string;
  yes: { label: string; result: () => JsonObject };
  no: { label: string; answer?: UserAnswer };
  aside?: ReactNode;
  children: ReactNode;
}

function QuestionDialog({ title, yes, no, aside, onAnswer, children }: QuestionDialogProps) {
  const id = useId();
  const actions = (
    <>
      {aside}
      <Button onClick={() => onAnswer(no.answer)}>{no.label}</Button>
      <Button type="submit" form={id} variant="primary">
        {yes.label}
      </Button>
    </>
  );
  return (
    <Dialog title={title} size="medium" actions={actions} onClose={() => onAnswer()}>
      <form
        id={id}
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          onAnswer({ result: yes.result() });
        }}
      >
        {children}
      </form>
    </Dialog>
  );
}

function Elicitation({ params: { message, url, requestedSchema: schema }, onAnswer }: QuestionProps) {
  const [json, setJson] = useState(() => initialObject(schema, schema, { fillsOptional: true }));
  const address = asString(url);
  const result = () => ({ action: 'accept', content: address ? undefined : (JSON.parse(json) as unknown) });
  return (
    <QuestionDialog
      title={address ? 'The server asks you to visit an address' : 'The server asks for input'}
      yes={{ label: 'Accept', result }}
      no={{ label: 'Decline', answer: { result: { action: 'decline' } } }}
      aside={address ? <CopyButton text={address} label="Copy the address" /> : <SchemaProblem {...{ schema, json }} />}
      onAnswer={onAnswer}
    >
      <p className="piece-text">{asString(message)}</p>
      {address ? <LongText text={address} /> : <ObjectForm schema={schema} json={json} onChange={setJson} />}
    </QuestionDialog>
  );
}

function Sampling({ params: { systemPrompt, messages }, onAnswer }: QuestionProps) {
  const [text, setText] = useState('');
  const system = systemPrompt === undefined ? [] : [{ role: 'system', content: { text: systemPrompt } }];
  const result = () => ({
    role: 'assistant',
    content: { type: 'text', text },
    model: 'stdioscope',
    stopReason: 'endTurn',
  });
  return (
    <QuestionDialog
      title="The server asks for a model’s reply"
      yes={{ label: 'Reply', result }}
      no={{ label: 'Reject' }}
      onAnswer={onAnswer}
    >
      <Pieces pieces={[...messagePieces(system), ...messagePieces(messages)]} />
      <GrowingText
        aria-label="The model’s reply"
        placeholder="No model is called. Type what one would say."
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
    </QuestionDialog>
  );
}

/** The oldest of the server's requests that wait for the user. */
export function ServerQuestions() {
  const { path } = useCapture();
  const question = useFeature<TalkState>(TALK)?.questions[0];
  const answer = useAction((given?: UserAnswer) =>
    api.post(`${path}/questions/${question?.id}`, given ?? DISMISSALS.get(question?.method ?? '')),
  );
  if (!question) return null;
  const Question = question.method === 'elicitation/create' ? Elicitation : Sampling;
  return <Question key={question.id} params={question.params} onAnswer={answer.run} />;
}
