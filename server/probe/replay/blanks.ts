import { visit } from 'jsonc-parser';
import type { CaptureHeader } from '../../core/capture/header.ts';
import { pathTo } from '../../core/compare/differences.ts';
import { requestName } from '../../core/compare/recorded.ts';
import { PLACEHOLDERS } from '../../core/compare/removed.ts';
import { quote } from '../../core/report/wording.ts';
import { parseJson } from '../../core/text/json.ts';
import { UserError } from '../../core/user-error.ts';
import type { Blank } from '../../core/wire/replay.ts';
import type { Script } from './script.ts';
import { editJson } from './writes.ts';

/** Numbers in these are the protocol's own, and an export keeps them. */
const KEPT_NUMBERS = new Set(['_meta', 'capabilities', 'requestId', 'progressToken', 'progress', 'total', 'task']);
const FLAG = /^--?([\w-]+)(?:=|$)/;

type Path = (string | number)[];

/** The values that an export removed from what a replay needs. A first pass finds them, and a second fills them in. */
export class Blanks {
  readonly #mode: CaptureHeader['redacted'];
  readonly #byPlaceholder = new Map<string, Blank>();
  readonly #nameCounts = new Map<string, number>();
  #values = new Map<string, string>();

  constructor({ redacted }: CaptureHeader) {
    this.#mode = redacted;
  }

  /** Those met so far that have no value. */
  get missing(): Blank[] {
    return [...this.#byPlaceholder.values()].filter(({ name }) => !this.#values.has(name));
  }

  give(values: Record<string, string>): void {
    this.#values = new Map([...this.#values, ...Object.entries(values)]);
  }

  /** The given names that belong to no blank. */
  get unused(): string[] {
    const names = new Set([...this.#byPlaceholder.values()].map(({ name }) => name));
    return [...this.#values.keys()].filter((name) => !names.has(name));
  }

  fillScript(script: Script): Script {
    if (this.#mode === undefined) return script;
    const steps = script.steps.map((step, index) => {
      const [call] = step.calls;
      return {
        ...step,
        text: this.#fillMessage(step.text, quote(call ? requestName(call) : 'a message'), `step ${index}`),
      };
    });
    const answers = script.answers.map(({ request, text }, index) => ({
      request,
      text: this.#fillMessage(text, `the answer to ${quote(requestName(request))}`, `answer ${index}`),
    }));
    return { ...script, steps, answers };
  }

  /** The words of a command, or a folder. */
  fillWords(words: string[], owner: string): string[] {
    if (this.#mode === undefined) return words;
    return words.map((word, index) =>
      word.replaceAll(PLACEHOLDERS, (placeholder) => {
        const flag =
          FLAG.exec(word)?.[1] ??
          (words[index - 1]?.includes('=') ? undefined : FLAG.exec(words[index - 1] ?? '')?.[1]);
        return this.#valueOf(placeholder, flag, `${quote(word)} in ${owner}`) ?? placeholder;
      }),
    );
  }

  #fillMessage(text: string, owner: string, key: string): string {
    return editJson(text, (json) => {
      let [filled, end] = ['', 0];
      const replace = (offset: number, length: number, path: Path, fill: (source: string, where: string) => string) => {
        const where = `${quote(path.slice(1).reduce(pathTo, ''))} of ${owner}`;
        filled += json.slice(end, offset) + fill(json.slice(offset, offset + length), where);
        end = offset + length;
      };
      const inString = (value: unknown, offset: number, length: number, pathOf: () => Path) => {
        if (typeof value !== 'string' || !value.includes('REDACTED')) return;
        replace(offset, length, pathOf(), (source, where) =>
          source.replaceAll(PLACEHOLDERS, (placeholder) => {
            const given = this.#valueOf(
              placeholder,
              nameIn(pathOf()),
              placeholder === value ? where : `${quote(value)} in ${where}`,
            );
            return given === undefined ? placeholder : JSON.stringify(given).slice(1, -1);
          }),
        );
      };
      visit(json, {
        onObjectProperty: (name, offset, length, _line, _column, pathOf) => inString(name, offset, length, pathOf),
        onLiteralValue: (value: unknown, offset, length, _line, _column, pathOf) => {
          if (value !== 0 || !this.#mayHideNumber(pathOf())) return inString(value, offset, length, pathOf);
          replace(
            offset,
            length,
            pathOf(),
            (zero, where) => this.#numberOf(`${key} ${offset}`, pathOf(), where) ?? zero,
          );
        },
      });
      return filled + json.slice(end);
    });
  }

  /** An export writes 0 for each number that it removes. */
  #mayHideNumber(path: Path): boolean {
    return this.#mode !== 'keep-content' && path.length > 1 && !path.some((key) => KEPT_NUMBERS.has(String(key)));
  }

  #numberOf(place: string, path: Path, where: string): string | undefined {
    const given = this.#valueOf(place, nameIn(path), `the number ${where}`);
    if (given === undefined || typeof parseJson(given) === 'number') return given;
    throw new UserError(`${quote(given)} is not a number, and ${where} has to be one.`);
  }

  #valueOf(placeholder: string, key: string | undefined, where: string): string | undefined {
    let blank = this.#byPlaceholder.get(placeholder);
    if (!blank) {
      const kind = placeholder.split(/[-+]/)[1];
      const stem = (kind === 'user' ? kind : key?.replaceAll(/[^\p{L}\p{N}_.-]/gu, '')) || (kind ?? 'value');
      const count = (this.#nameCounts.get(stem) ?? 0) + 1;
      this.#nameCounts.set(stem, count);
      blank = { name: count === 1 ? stem : `${stem}+${count}`, where };
      this.#byPlaceholder.set(placeholder, blank);
    }
    return this.#values.get(blank.name);
  }
}

function nameIn(path: Path): string | undefined {
  return path.findLast((key) => typeof key === 'string');
}
