import { memo } from 'react';
import { resultPieces } from '../../server/core/send/content.ts';
import { membersOf } from '../../server/core/send/json-text.ts';
import { asObject, asString, parseJson } from '../../server/core/text/json.ts';
import { formatJson } from '../detail/format-json.ts';
import { Notice } from '../ui/notice.tsx';
import { LongText, Pieces } from './pieces.tsx';

/** A reply as its reader would want it: text as text, images as images, and anything else as JSON. */
export const ReplyView = memo(({ reply }: { reply: string }) => {
  const { result, error } = asObject(parseJson(reply)) ?? {};
  const { code, message, data } = asObject(error) ?? {};
  const pieces = resultPieces(asObject(result) ?? {});
  if (pieces.length > 0) return <Pieces pieces={pieces} />;
  if (error === undefined) return <LongText text={formatJson(membersOf(reply).get('result') ?? reply)} />;
  return (
    <>
      <Notice tone="error">
        <LongText text={`${JSON.stringify(code)}  ${asString(message) ?? ''}`} />
      </Notice>
      {data !== undefined && <LongText text={JSON.stringify(data, null, 2)} />}
    </>
  );
});
