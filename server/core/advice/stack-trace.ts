import type { Line } from '../framing/line.ts';

const PYTHON_FRAME = /^\s*File "([^"<]+)", line (\d+)/;
const OTHER_FRAME =
  /^\s+(?:at|from) (?:.*[ (])?(?:file:\/\/)?([^ ()]+\.\w+):(?:line )?(\d+)|^\t(\S+\.go):(\d+)|^(\S+\.rb):(\d+):in /;
/** Above a syntax error, whose stack has no frame of the file. */
const NODE_PLACE = /^(?:file:\/\/)?(\S.*\.[cm]?[jt]s):(\d+)$/;
const NOT_OWN_CODE =
  /node_modules|^node:|^internal\/|^\/rustc\/|-packages|[\\/]lib[\\/]python|[\\/](?:gems|pkg[\\/]mod|src[\\/]runtime)[\\/]/;
const SEARCHED_CHARACTERS = 500;
const MAX_FRAMES = 60;

/** The innermost frame of the user's own code in the stack trace around an error, as `file:line`. */
export function ownFrameOf(error: Line, lines: readonly Line[]): string | undefined {
  const own = (pattern: RegExp, candidates: readonly Line[]): string[] =>
    candidates.flatMap(({ text }) => {
      const [file, number] = pattern.exec(text.slice(0, SEARCHED_CHARACTERS))?.slice(1).filter(Boolean) ?? [];
      return file === undefined || NOT_OWN_CODE.test(file) ? [] : `${file}:${number}`;
    });
  const trace = lines.filter(
    ({ stream, line }) => stream === error.stream && Math.abs(line - error.line) <= MAX_FRAMES,
  );
  const before = trace.filter(({ line }) => line < error.line);
  // Python prints the innermost frame last, above the error. The others print it first, below.
  return (
    own(OTHER_FRAME, trace.slice(before.length)).at(0) ??
    own(PYTHON_FRAME, before).at(-1) ??
    own(NODE_PLACE, before).at(-1)
  );
}
