import type { ExchangeState } from '../protocol/exchange.ts';
import { eventText } from './event-text.ts';
import type { Term, Trait } from './filter.ts';
import { needleOf } from './needle.ts';
import type { RowViews } from './row-views.ts';
import { TextSearch } from './text-search.ts';
import type { ViewedCapture } from './viewed-capture.ts';

export type RowTest = (row: number) => boolean;

const isUnanswered = (state: ExchangeState): boolean => state !== 'answered' && state !== 'cancelled';

function textTest(capture: ViewedCapture, source: string): RowTest {
  const { timeline } = capture.analysis;
  const search = new TextSearch(capture, source);
  return (row) => {
    const stream = timeline.streamOf(row);
    return stream !== undefined && search.test(stream, timeline.offsetOf(row), timeline.lengthOf(row));
  };
}

function traitTest({ analysis }: ViewedCapture, views: RowViews, trait: Trait): RowTest {
  const { timeline } = analysis;
  switch (trait) {
    case 'finding':
      return (row) => views.hasFinding(row);
    case 'unanswered':
      return (row) => timeline.kindOf(row) === 'request' && isUnanswered(views.stateOf(row));
    case 'reply':
      return (row) => timeline.kindOf(row) === 'result' || timeline.kindOf(row) === 'error';
    default:
      return (row) => timeline.kindOf(row) === trait && timeline.streamOf(row) !== undefined;
  }
}

function valueTest(capture: ViewedCapture, views: RowViews, key: Term['key'], value: string): RowTest {
  const { timeline } = capture.analysis;
  switch (key) {
    case 'stream':
      return (row) => timeline.streamOf(row) === value;
    case 'method': {
      const lastPart = `/${value}`;
      return (row) => {
        const method = timeline.methodOf(row);
        return method !== undefined && (method.startsWith(value) || method.endsWith(lastPart));
      };
    }
    case 'is':
      return traitTest(capture, views, value as Trait);
    case 'id': {
      const quote = needleOf('"', capture.toByteText);
      const mentionsIt = textTest(capture, `id${quote} ?: ?${quote}?${needleOf(value, capture.toByteText)}(?!\\w)`);
      return (row) =>
        timeline.kindOf(row) !== 'text' &&
        mentionsIt(row) &&
        [value, JSON.stringify(value)].includes(views.idOf(row) ?? '');
    }
    case 'text': {
      const holdsIt = textTest(capture, needleOf(value, capture.toByteText));
      return (row) => {
        const event = timeline.streamOf(row) === undefined ? timeline.at(row) : undefined;
        return event?.type === 'event'
          ? eventText(event.event).toLowerCase().includes(value.toLowerCase())
          : holdsIt(row);
      };
    }
  }
}

/** Whether a row satisfies all of the terms. The ones that read no bytes are tried first. */
export function rowTest(capture: ViewedCapture, views: RowViews, terms: readonly Term[]): RowTest {
  const cost = ({ key }: Term) => Number(key === 'text' || key === 'id');
  const tests = terms
    .toSorted((a, b) => cost(a) - cost(b))
    .map(({ key, values, isNegated }): RowTest => {
      const choices = values.map((value) => valueTest(capture, views, key, value));
      return (row) => choices.some((test) => test(row)) !== isNegated;
    });
  return (row) => tests.every((test) => test(row));
}
