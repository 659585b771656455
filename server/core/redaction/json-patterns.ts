/** JSON, and the look-alikes that Python's `print` and Node's `console.log` make of an object. */
export const OBJECT_START = /\{\s*(?:["']|[A-Za-z_$][\w$]{0,40}: |$)/g;
export const MESSAGE_START =
  /\{\s*(?:"id": ?[^,]{1,80},\s*)?"(?:jsonrpc"|(?:result|params|error)": ?\{|method": ?"[\w$]+\/)/y;
export const CONTINUATION = /^(?:\s|["'{}[\]])/;
/** The end of a message, or a line from within one that is pretty-printed. */
export const TAIL = /\}$|^\s+(?:"|[{[\]}],?$)/;

// oxlint-disable no-control-regex -- `console.log` puts colour codes between the tokens
export const COLOUR_CODE = /\u001b\[[\d;]{0,32}m/y;
export const AFTER_STRING = /\s*(?:[,:}\]\u001b]|$)/y;
export const NUMBER = /-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?(?=[\s,}\]\u001b]|$)/y;
export const LITERAL = /(?:true|false|null|undefined|NaN|-?Infinity|True|False|None)(?=[\s,}\]\u001b]|$)/y;
export const BARE_KEY = /[A-Za-z_$][\w$]{0,40}(?=: )/y;
export const BARE_TEXT = /[^"{}[\],]+/y;

export const ENVELOPE_KEY = /^(?:jsonrpc|id|method|params|result)$/;
/** A log record may have an `id` or a `method` too. */
export const ONLY_IN_MESSAGE = /^(?:jsonrpc|params|result|error)$/;

const LOOKAHEAD = 1000;
const TELLING_KEY =
  /["'](?:(?<content>arguments|contents?|structuredContent|messages|text)["']|(?:tools|prompts|resources|capabilities|protocolVersion|code)["']:)/;

/** What the text after a break shows its object to carry, if it shows either. */
export function carriedAhead(text: string, index: number, isMessage: boolean): 'content' | 'definitions' | undefined {
  const [rest = ''] = text.slice(index, index + LOOKAHEAD).split(isMessage ? /\n\{"jsonrpc/ : /\n\S/, 1);
  const match = TELLING_KEY.exec(rest);
  return match ? (match.groups?.['content'] ? 'content' : 'definitions') : undefined;
}
